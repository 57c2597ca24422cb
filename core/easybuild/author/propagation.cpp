#include "core/easybuild/author/propagation.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/checksum_update.h"
#include "core/easybuild/author/derivation.h"
#include "core/easybuild/author/known_digests.h"
#include "core/easybuild/author/releases.h"
#include "core/easybuild/author/suffixes.h"
#include "core/easybuild/author/upgraded_nodes.h"
#include "core/easybuild/recipe/version.h"
#include "core/easybuild/resolve/easystack.h"

#include <QSet>

namespace cairn::easybuild {
namespace {

/// Carries new versions through a graph, from the roots down. An upgraded node becomes an existing
/// recipe of the new version, or else a derived recipe. Any other recipe is rewritten if one of its
/// dependencies has changed its name. That recipe keeps its own name, unless its suffix or its
/// toolchain names what has changed.
class Propagation {
public:
    Propagation(const Upgrade& upgrade, UpgradedNodes nodes, EasyconfigLoader& loader)
        : m_upgrade(upgrade),
          m_nodes(std::move(nodes)),
          m_loader(loader),
          m_derivation(upgrade.destination.value_or(RecipeDestination()), loader) {
        for (const Node& node : upgrade.graph.nodes)
            m_graph.insert(node.id, &node);
        for (const auto& [key, version] : upgrade.versions.asKeyValueRange())
            m_versions.insert(softwareIn(key), version);
    }

    Result<Proposal> run() {
        const QHash<QString, RecipeFile> moves = carryRoots();
        Proposal& proposal = m_derivation.proposal;
        if (m_hasNewFiles)
            CAIRN_TRY(m_upgrade.destination);
        for (const Derived& derived : std::as_const(m_newVersions))
            CAIRN_TRY(updateChecksums(derived));
        for (const RecipeFile& target : m_upgrade.targets) {
            proposal.targets.append(moves.value(target.id(), target));
            if (!target.path.endsWith(u".eb"))
                CAIRN_TRY(redirect(target, moves));
        }
        proposal.problems += m_nodes.hints;
        return proposal;
    }

private:
    /// Returns the file that each root becomes. Of the entries that would become one recipe, only
    /// the newest does.
    QHash<QString, RecipeFile> carryRoots() {
        QList<const Node*> roots = mapped(
            m_upgrade.graph.roots, [&](qsizetype root) { return &m_upgrade.graph.nodes[root]; });
        roots.removeIf([&](const Node* root) { return !recipeOf(root->file); });
        std::ranges::stable_sort(roots, [&](const Node* a, const Node* b) {
            const auto isThere = [&](const Node* root) {
                return root->version == m_versions.value(root->name);
            };
            return isThere(a) != isThere(b) ? isThere(a)
                                            : compareVersions(a->version, b->version) > 0;
        });
        QHash<QString, RecipeFile> moves;
        QSet<QString> taken;
        for (const Node* root : std::as_const(roots)) {
            const Easyconfig& recipe = *recipeOf(root->file);
            Identity now = carry(recipe.identity, &recipe);
            if (taken.contains(now.id())) {
                m_nodes.hints.append(
                    {"not-upgraded",
                     compose("The entry %1 stays, because another entry is %2 already.",
                             recipe.file.name(), now.fileName()),
                     {recipe.file.id()},
                     Severity::Hint});
                continue;
            }
            taken.insert(now.id());
            if (now != recipe.identity || m_rewritten.contains(now.id()))
                moves.insert(recipe.file.id(), m_derivation.fileOf(now).value_or(recipe.file));
        }
        return moves;
    }

    /// An entry that finds its site copy by name needs no edit.
    Result<> redirect(const RecipeFile& stack, QHash<QString, RecipeFile> moves) {
        for (const StackEntry& entry : readEasystack(stack, m_loader).entries) {
            const QString id = entry.file.value_or(RecipeFile()).id();
            if (moves.contains(id) && moves[id].name() == entry.file->name() &&
                !entry.target.contains('/'))
                moves.remove(id);
        }
        const TextEdits edits = CAIRN_TRY(redirectEasystack(stack, moves, m_loader));
        if (!edits.isEmpty())
            m_derivation.addDraft(
                {stack, applied(CAIRN_TRY(m_loader.context().source->read(stack)), edits), stack});
        return {};
    }

    /// Returns null for a recipe that is missing or cannot be read.
    const Easyconfig* recipeOf(const std::optional<RecipeFile>& file) {
        const Easyconfig* recipe = file ? &m_loader.load(*file) : nullptr;
        return recipe && recipe->isReadable() ? recipe : nullptr;
    }

    /// An existing recipe of a new version may bring in software that the graph does not have yet.
    QString newVersionOf(const Identity& old) const {
        if (m_graph.contains(old.id()))
            return m_nodes.versions.value(old.id());
        const QString version = m_versions.value(old.name);
        const bool applies =
            !old.toolchain.isSystem() && isSameLine(old.name, old.version, version);
        return applies ? version : QString();
    }

    /// True if the user has begun the upgrade by hand, by editing a version in this recipe's name.
    bool isHalfDone(const Identity& identity) const {
        const auto isInSuffix = [&](const QString& version) {
            return identity.suffix.endsWith('-' + version) ||
                   identity.suffix.contains('-' + version + '-');
        };
        return m_versions.value(identity.name) == identity.version ||
               std::ranges::any_of(m_versions, isInSuffix);
    }

    Identity carry(const Identity& old, const Easyconfig* recipe) {
        if (m_carried.contains(old.id()) || m_loader.context().stop.stop_requested())
            return m_carried.value(old.id(), old);
        m_carried.insert(old.id(), old); // A cycle that leads back here gets this answer.
        const QString version = newVersionOf(old);
        Identity now = old;
        if (recipe && (version.isEmpty() || version == recipe->identity.version))
            now = keepVersion(*recipe);
        else if (recipe)
            now = atVersion({old, old.toolchain.isSystem(), old.toolchain, version}, recipe);
        else if (isHalfDone(old))
            now = fit({old, old.toolchain.isSystem(), old.toolchain, old.version});
        return *m_carried.insert(old.id(), now);
    }

    Identity carry(const Identity& old) { return carry(old, recipeOf(m_loader.find(old))); }

    Toolchain carried(const Toolchain& toolchain) {
        return toolchain.isSystem() ? toolchain
                                    : providedBy(carry(m_loader.match(toolchain).identity));
    }

    Identity keepVersion(const Easyconfig& recipe) {
        const Identity& old = recipe.identity;
        const bool isInGraph = m_graph.contains(old.id());
        const Derived derived = m_derivation.rewrite(
            recipe, carried(old.toolchain), old.version, [&](const Need& need) {
                // What the graph lacks here is left to the host.
                return isInGraph && !m_graph.contains(need.old.id()) ? need.old : follow(need);
            });
        const Identity& now = derived.identity;
        const RecipeSource& source = *m_loader.context().source;
        const bool isMisnamed = recipe.file.name() != old.fileName() && isHalfDone(old) &&
                                source.isDraft(recipe.file) && recipe.file.isOnDisk();
        if (!isMisnamed && derived.text.bytes == source.read(recipe.file)) {
            m_derivation.proposal.problems += derived.text.problemsIn(recipe.file);
            return old;
        }
        if (isMisnamed)
            restore(recipe.file);
        const bool isOwn = m_derivation.isInDestination(recipe.file);
        const Easyconfig* existing =
            now != old || isMisnamed ? recipeOf(m_loader.find(now)) : nullptr;
        if (existing && (!isOwn || m_derivation.isInDestination(existing->file)))
            return carry(now, existing);
        m_rewritten.insert(now.id());
        if (now == old && !isMisnamed && (isOwn || source.isDraft(recipe.file)))
            m_derivation.addInPlace(derived);
        else
            add(derived, isMisnamed && m_versions.contains(old.name));
        if (now == old && ToolchainKind::named(old.name))
            m_derivation.proposal.problems.append(changedToolchain(derived));
        return now;
    }

    /// The unsaved text has moved to a file of the right name, so the old file gets its own back.
    void restore(const RecipeFile& file) {
        if (const auto saved = readFile(file.id()))
            m_derivation.addDraft({file, *saved, file});
    }

    void add(const Derived& derived, bool isNewVersion) {
        m_hasNewFiles = true;
        m_derivation.add(derived);
        if (isNewVersion)
            m_newVersions.append(derived);
    }

    Problem changedToolchain(const Derived& derived) const {
        return {"toolchain-changed",
                compose("%1 keeps its name, but now has %2. All that is built with it has to be "
                        "built again. `cairn toolchain derive` makes a toolchain with a new name.",
                        derived.identity.module(), derived.newDependencies.join(", ")),
                {m_derivation.fileOf(derived.identity)->id()},
                Severity::Warning};
    }

    static Problem unchangedSource(const RecipeFile& file, const Identity& old) {
        return {"left-to-do",
                compose("Its source is still that of %1 %2. Change the file name, the URL or the "
                        "commit, and update the checksums.",
                        old.name, old.version),
                {file.id()},
                Severity::Warning};
    }

    /// Chooses a dependency for a recipe that stays in its generation.
    Identity follow(const Need& need) {
        if (need.version.isEmpty() || need.version == need.old.version ||
            need.version == newVersionOf(need.old))
            return carry(need.old);
        return atVersion(need, recipeOf(m_loader.find(need.old)));
    }

    /// Chooses a dependency for a recipe from another generation. What the graph has comes first,
    /// since another version could not be loaded beside it.
    Identity fit(const Need& need) {
        const Generation& generation = generationOf(need.user);
        const auto fits = [&](const Identity& identity, const Need& wanted) {
            return generation.serves(identity, wanted) &&
                   shapeOf(identity.suffix) == shapeOf(need.old.suffix);
        };
        for (const Node& node : m_upgrade.graph.nodes) {
            const Easyconfig* recipe = node.name == need.old.name ? recipeOf(node.file) : nullptr;
            if (!recipe || !fits(recipe->identity, {need.old, need.system, need.user}))
                continue;
            const Identity now = carry(recipe->identity, recipe);
            if (need.version.isEmpty() || now.version == need.version)
                return now;
        }
        if (!need.version.isEmpty())
            return atVersion(need, nullptr);
        if (fits(need.old, need) && m_loader.find(need.old))
            return carry(need.old);
        if (const Easyconfig* choice = generation.choiceFor(need))
            return carry(choice->identity, choice);
        const Easyconfig* original = generation.bestOriginalFor(need);
        return original ? derive(*original, levelOf(*original, need), original->identity.version)
                        : need.old;
    }

    /// `current` is the recipe that the graph has now, if any. The site's own changes to a recipe
    /// are worth more than a recipe of the right version from another generation.
    Identity atVersion(const Need& need, const Easyconfig* current) {
        const Generation& generation = generationOf(need.user);
        const QString suffix =
            suffixAfter(need.old.suffix, {{need.old.name, need.old.version}}, m_versions);
        for (const Easyconfig* other : m_loader.recipesOf(need.old.name)) {
            if (generation.serves(other->identity, need) && other->identity.suffix == suffix)
                return carry(other->identity, other);
        }
        const Easyconfig* original = generation.bestOriginalFor(need);
        if (current && (!original || original->identity.version != need.version ||
                        m_derivation.isInDestination(current->file)))
            original = current;
        if (!original)
            return need.old;
        return derive(*original, current ? current->identity.toolchain : levelOf(*original, need),
                      need.version);
    }

    Toolchain levelOf(const Easyconfig& original, const Need& need) {
        return need.system
                   ? Toolchain()
                   : generationOf(need.user).counterpartOf(original.identity.toolchain, need.user);
    }

    Identity derive(const Easyconfig& original, const Toolchain& toolchain,
                    const QString& version) {
        Identity planned = original.identity;
        planned.version = version;
        planned.toolchain = toolchain;
        const QString key = original.file.id() + '\n' + planned.id();
        if (m_carried.contains(key))
            return m_carried[key];
        m_carried.insert(key, planned);
        const bool isInGraph =
            m_graph.contains(original.identity.id()) && original.identity.toolchain == toolchain;
        const Derived derived =
            m_derivation.rewrite(original, carried(toolchain), version, [&](Need need) {
                need.user = toolchain;
                return isInGraph ? follow(need) : fit(need);
            });
        Identity now = derived.identity;
        if (const Easyconfig* existing = recipeOf(m_loader.find(now)))
            now = carry(now, existing);
        else if (!m_derivation.identitiesOf(now.name).contains(now))
            add(derived, version != original.identity.version);
        return *m_carried.insert(key, now);
    }

    const Generation& generationOf(const Toolchain& toolchain) {
        return m_generations.try_emplace(toolchain.toString(), toolchain, m_loader).first->second;
    }

    /// Fails if a source is out of reach, because the version may not exist at all.
    Result<> updateChecksums(const Derived& derived) {
        const RecipeFile file = *m_derivation.fileOf(derived.identity);
        const Easyconfig& original = *derived.original;
        QList<const Easyconfig*> informed =
            filtered(m_loader.recipesOf(derived.identity.name), [&](const Easyconfig* other) {
                return other->identity.version == derived.identity.version;
            });
        const std::shared_ptr<EasyconfigLoader> loader = m_derivation.drafted();
        if (original.identity.version != derived.identity.version) {
            informed.prepend(&original);
            if (hasSameSource(original, loader->load(file), m_loader.context().host))
                m_derivation.proposal.problems.append(unchangedSource(file, original.identity));
        }
        const auto edits = updatedChecksums(
            loader->load(file), digestsKnownTo(informed, m_loader.context(), m_upgrade.digests),
            *loader);
        if (edits)
            m_derivation.addDraft({file, applied(derived.text.bytes, *edits)});
        else if (edits.error().code == u"computed-value" || !original.sets("checksums"))
            m_derivation.proposal.problems.append(staleChecksums(file, edits.error().message));
        else
            return std::unexpected(edits.error());
        return {};
    }

    const Upgrade& m_upgrade;
    UpgradedNodes m_nodes;
    EasyconfigLoader& m_loader;
    Derivation m_derivation;
    LoadedVersions m_versions;           ///< The user's versions, by the name of the software.
    QHash<QString, const Node*> m_graph; ///< By id.
    std::map<QString, Generation> m_generations;
    QHash<QString, Identity> m_carried;
    QSet<QString> m_rewritten;
    QList<Derived> m_newVersions; ///< These still have the checksums of another version.
    bool m_hasNewFiles = false;
};

} // namespace

Result<Proposal> propagate(const Upgrade& upgrade, EasyconfigLoader& loader) {
    loader.load(recipeFilesOf(upgrade.graph));
    return Propagation(upgrade, CAIRN_TRY(UpgradedNodes::of(upgrade, loader)), loader).run();
}

} // namespace cairn::easybuild
