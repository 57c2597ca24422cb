// What `cairn bump` does to the recipes that the admin has chosen: the targets, or a stack's
// entries.
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/bump.h"
#include "core/easybuild/author/suffixes.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/version.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/resolve/closure.h"
#include "core/easybuild/resolve/easystack.h"
#include "core/model/upgrading.h"

namespace cairn::easybuild {
namespace {

/// An entry, and what is to become of it. With neither `existing` nor `target`, it stays as it is.
struct EntryMove {
    const Easyconfig* recipe;
    Location location;
    bool isLeftOut = false;
    std::optional<Identity> existing;
    std::optional<Bump::Target> target;
};

bool isToolchain(const Identity& identity) {
    return identity.toolchain.isSystem() && ToolchainKind::named(identity.name);
}

/// One call of `cairn bump`. The admin has chosen the entries, so an entry never goes back to an
/// older version, never leaves its line of releases, and never becomes the same as another entry.
class Move {
public:
    Move(const ToolchainChange& change, const Toolchain& top, const RecipeDestination& destination,
         EasyconfigLoader& loader)
        : m_change(change),
          m_top(top),
          m_bump(top, destination, loader, change.versions),
          m_generation(m_bump.generation()),
          m_loader(loader) {}

    /// A single recipe moves to exactly the requested toolchain. If there are several recipes, each
    /// keeps its level in the toolchain hierarchy.
    Result<> addRecipes(const QList<RecipeFile>& files) {
        for (const Easyconfig* recipe : m_loader.load(files)) {
            if (!recipe->isReadable())
                return std::unexpected(readingProblems(*recipe, m_loader).first());
            m_entries.append({recipe, {recipe->file.id()}});
        }
        CAIRN_TRY(leaveOut());
        for (EntryMove& entry : m_entries) {
            if (!entry.isLeftOut)
                derive(entry, files.size() == 1 ? m_top : levelFor(*entry.recipe), true);
        }
        return {};
    }

    Result<> addEntries(const QList<StackEntry>& entries) {
        for (const StackEntry& entry : entries) {
            const Easyconfig* recipe = entry.file ? &m_loader.load(*entry.file) : nullptr;
            if (recipe && recipe->isReadable() && !findBy(m_entries, &EntryMove::recipe, recipe))
                m_entries.append({recipe, entry.location});
        }
        CAIRN_TRY(leaveOut());
        for (EntryMove& entry : m_entries) {
            if (!entry.isLeftOut)
                choose(entry);
        }
        return {};
    }

    Result<Proposal> finish(const std::optional<RecipeFile>& stack) {
        Proposal proposal{.title = "Move to " + m_top.toString()};
        const QList<Identity> results =
            mapped(m_entries, [&](const EntryMove& entry) { return resultOf(entry); });
        QHash<QString, RecipeFile> moves;
        for (qsizetype i = 0; i < m_entries.size(); ++i) {
            const Easyconfig& recipe = *m_entries[i].recipe;
            const EntryMove* twin = twinOf(i, results);
            const Identity& now = twin ? recipe.identity : results[i];
            if (twin)
                proposal.problems.append(keptApart(m_entries[i], *twin, results[i]));
            const RecipeFile file = now == recipe.identity
                                        ? recipe.file
                                        : m_bump.derivation().fileOf(now).value_or(recipe.file);
            moves.insert(recipe.file.id(), file);
            proposal.targets.append(file);
            proposal.versions.append(changeOf(m_entries[i], now));
        }
        proposal.drafts = m_bump.derivation().proposal.drafts;
        proposal.problems += m_bump.derivation().proposal.problems;
        const TextEdits edits =
            stack ? CAIRN_TRY(redirectEasystack(*stack, moves, m_loader)) : TextEdits();
        if (stack && (!edits.isEmpty() || m_change.targets.contains(*stack)))
            proposal.targets = {*stack};
        if (stack && !edits.isEmpty())
            proposal.drafts.append(
                {*stack, applied(CAIRN_TRY(m_loader.context().source->read(*stack)), edits),
                 stack});
        return proposal;
    }

private:
    Result<> leaveOut() {
        for (const QString& key : m_change.leftOut) {
            bool isKnown = false;
            for (EntryMove& entry : m_entries) {
                const Identity& old = entry.recipe->identity;
                if (keyNames(key, old.name, old.version) || key == entry.recipe->file.name())
                    entry.isLeftOut = isKnown = true;
            }
            const auto nameOf = [](const EntryMove& entry) { return entry.recipe->identity.name; };
            if (!isKnown)
                return failure("bad-value", compose("There is no entry %1 to leave out.%2", key,
                                                    didYouMean(key, mapped(m_entries, nameOf))));
        }
        return {};
    }

    Toolchain levelFor(const Easyconfig& recipe) const {
        const Toolchain& old = recipe.identity.toolchain;
        return old.isSystem() ? old : m_generation.counterpartOf(old, m_top);
    }

    /// If `isPreferred`, derived recipes depend on the entry in place of the generation's recipe.
    void derive(EntryMove& entry, const Toolchain& toolchain, bool isPreferred) {
        entry.target = {entry.recipe, toolchain,
                        m_generation.chosenVersionOf(entry.recipe->identity)};
        if (isPreferred)
            m_bump.prefer(*entry.target);
    }

    void choose(EntryMove& entry) {
        const Easyconfig& recipe = *entry.recipe;
        const Identity& old = recipe.identity;
        if (isToolchain(old)) {
            const Toolchain level = m_generation.counterpartOf(providedBy(old), m_top);
            entry.existing = m_loader.match(level).identity;
            return;
        }
        const Need need{old, old.toolchain.isSystem(), m_top, m_generation.chosenVersionOf(old)};
        const bool isPlaced =
            need.system ? !followsItsUsers(old) : m_loader.hierarchy(m_top).contains(old.toolchain);
        if (isPlaced && need.version.isEmpty())
            return;
        // A recipe from another repository would lack the changes that the site has made.
        const auto isKin = [&](const Easyconfig* other) {
            return other->file.root == recipe.file.root ||
                   m_bump.derivation().isInDestination(other->file);
        };
        const auto isAllowed = [&](const Easyconfig* other) {
            return !need.version.isEmpty() ||
                   (mayBecome(old, other->identity.version) &&
                    (!need.system || m_generation.usesOf(other->identity) > 0));
        };
        const auto candidates =
            filtered(m_generation.candidatesFor(need),
                     [&](const Easyconfig* other) { return need.system || isKin(other); });
        if (const auto allowed = filtered(candidates, isAllowed); !allowed.isEmpty())
            entry.existing = nearestOf(allowed, levelFor(recipe));
        else if (!need.system || !need.version.isEmpty())
            derive(entry, levelFor(recipe), candidates.isEmpty());
    }

    /// An entry of the system toolchain, such as CUDA, moves only along with the entries that are
    /// built with it, and only if the new generation has no use for its version.
    bool followsItsUsers(const Identity& old) {
        if (!m_used) {
            const auto fileOf = [](const EntryMove& entry) { return entry.recipe->file; };
            const auto moving = filtered(m_entries, [](const EntryMove& entry) {
                return !entry.isLeftOut && !entry.recipe->identity.toolchain.isSystem();
            });
            m_used = mapped(Closure::of(mapped(moving, fileOf), m_loader).graph.nodes, &Node::id);
        }
        return m_used->contains(old.id()) && m_generation.usesOf(old) == 0;
    }

    /// Entries of one program keep their order: each stays below the version of the next.
    bool mayBecome(const Identity& old, const QString& version) const {
        const auto isOvertaken = [&](const EntryMove& entry) {
            const Identity& other = entry.recipe->identity;
            return other.name == old.name && shapeOf(other.suffix) == shapeOf(old.suffix) &&
                   isSameLine(old.name, old.version, other.version) &&
                   compareVersions(old.version, other.version) < 0 &&
                   compareVersions(version, other.version) >= 0;
        };
        return compareVersions(version, old.version) >= 0 &&
               std::ranges::none_of(m_entries, isOvertaken);
    }

    /// The oldest version is the nearest to what the admin has chosen.
    static Identity nearestOf(const QList<const Easyconfig*>& newestFirst, const Toolchain& level) {
        const QString version = newestFirst.last()->identity.version;
        return std::ranges::max(newestFirst, {},
                                [&](const Easyconfig* recipe) {
                                    return std::pair(recipe->identity.version == version,
                                                     recipe->identity.toolchain == level);
                                })
            ->identity;
    }

    Identity resultOf(const EntryMove& entry) {
        const Identity& old = entry.recipe->identity;
        if (!entry.target)
            return entry.existing.value_or(old);
        Bump::Target target = *entry.target;
        if (target.version.isEmpty() &&
            !mayBecome(old, m_bump.versionOf(*entry.recipe, target.toolchain)))
            target.version = old.version;
        return m_bump.move(target);
    }

    /// Finds the entry that has a better claim to the same result: it is that recipe already, or
    /// else it comes first.
    const EntryMove* twinOf(qsizetype entry, const QList<Identity>& results) const {
        const Identity& result = results[entry];
        if (result == m_entries[entry].recipe->identity)
            return nullptr;
        for (qsizetype other = 0; other < results.size(); ++other) {
            if (other != entry && results[other] == result &&
                (other < entry || m_entries[other].recipe->identity == result))
                return &m_entries[other];
        }
        return nullptr;
    }

    static Problem keptApart(const EntryMove& entry, const EntryMove& twin,
                             const Identity& result) {
        return {"entry-not-moved",
                compose("%1 stays as it is, because it would become %2, and so does %3. Remove "
                        "one of the two entries, or choose another version.",
                        entry.recipe->file.name(), result.fileName(), twin.recipe->file.name()),
                entry.location, Severity::Warning};
    }

    VersionChange changeOf(const EntryMove& entry, const Identity& now) const {
        using Origin = VersionChange::Recipe;
        const Identity& old = entry.recipe->identity;
        const bool hasNamesake = std::ranges::any_of(m_entries, [&](const EntryMove& other) {
            const Identity& identity = other.recipe->identity;
            return identity.name == old.name && identity.version != old.version;
        });
        const bool isDerived = m_bump.derivation().identitiesOf(now.name).contains(now);
        return {.software = old.name,
                .from = old.version,
                .to = now.version,
                .recipe = entry.isLeftOut ? Origin::LeftOut
                          : isDerived     ? Origin::Derived
                                          : Origin::Existing,
                .key = hasNamesake ? old.name + '/' + old.version : old.name,
                .isEntry = true};
    }

    const ToolchainChange& m_change;
    Toolchain m_top;
    Bump m_bump;
    const Generation& m_generation;
    EasyconfigLoader& m_loader;
    QList<EntryMove> m_entries;
    std::optional<QStringList> m_used; ///< The ids of all that the moving entries are built with.
};

} // namespace

Result<Proposal> bump(const ToolchainChange& change, const RecipeDestination& destination,
                      EasyconfigLoader& loader) {
    const auto isRecipe = [](const RecipeFile& file) { return file.path.endsWith(u".eb"); };
    const bool wholeStack = !std::ranges::all_of(change.targets, isRecipe);
    if (wholeStack && change.targets.size() > 1)
        return failure("usage", "A stack must be the only target.");
    Move move(change, CAIRN_TRY(existingToolchain(change.toolchain, loader)), destination, loader);
    if (!wholeStack) {
        CAIRN_TRY(move.addRecipes(change.targets));
        return move.finish(change.stack);
    }
    const Easystack contents = readEasystack(change.targets.first(), loader);
    if (const Problem* error = firstError(contents.problems); error && contents.entries.isEmpty())
        return std::unexpected(*error);
    CAIRN_TRY(move.addEntries(contents.entries));
    return move.finish(change.targets.first());
}

} // namespace cairn::easybuild
