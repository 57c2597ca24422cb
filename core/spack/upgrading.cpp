#include "core/spack/upgrading.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/tool_lock.h"
#include "core/spack/analysis.h"
#include "core/spack/build/checksum_update.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/config/version_pins.h"
#include "core/spack/edit/form.h"

namespace cairn::spack {
namespace {

Result<SharedPackage> loadedPackage(const QString& name, PackageLoader& loader) {
    const auto file = loader.fileOf(name);
    if (!file)
        return failure("bad-value", compose("There is no package %1.%2", name,
                                            didYouMean(name, loader.names())));
    return loader.load({*file}).first();
}

/// From here on, the loader takes packages from the repositories that the target's settings name.
Environment environmentOf(const RecipeFile& target, PackageLoader& loader) {
    return Environment::of(filtered(QList{target}, isEnvironmentFile), loader);
}

QStringList newestFirst(QList<Release> releases) {
    std::ranges::stable_sort(releases, [](const Release& a, const Release& b) {
        return std::pair(!b.version.isBranch(), b.version) <
               std::pair(!a.version.isBranch(), a.version);
    });
    return mapped(releases, [](const Release& release) { return release.version.text(); });
}

/// Upgrades packages in one spack.yaml. The pins move first. A requirement is added only for a
/// package that the solver would still leave at another version.
class EnvironmentUpgrade {
public:
    EnvironmentUpgrade(const Upgrade& upgrade, Context context, std::shared_ptr<PackageCache> cache)
        : m_upgrade(upgrade),
          m_stack(upgrade.targets.first()),
          m_context(std::move(context)),
          m_cache(std::move(cache)) {}

    Result<Proposal> run() {
        m_proposal.targets = {m_stack};
        QList<std::pair<SharedPackage, QString>> everywhere;
        for (const auto& [key, version] : m_upgrade.versions.asKeyValueRange()) {
            const SharedPackage package = CAIRN_TRY(packageWith(softwareIn(key), version));
            if (CAIRN_TRY(movePinsOf(*package, key, version)))
                everywhere.emplace_back(package, version);
        }
        const Graph moved = CAIRN_TRY(solve(m_context))->resolution().graph;
        const auto before = m_context.source;
        for (const auto& [package, version] : std::as_const(everywhere))
            CAIRN_TRY(require(*package, version, moved));
        if (m_context.source != before)
            CAIRN_TRY(solve(m_context));
        if (!m_proposal.drafts.isEmpty())
            CAIRN_TRY(renewLock());
        return m_proposal;
    }

private:
    void addDraft(const Draft& draft) {
        m_proposal.add(draft);
        m_context.source = m_context.source->withDraft(draft.file, draft.bytes);
    }

    Result<> edit(const RecipeFile& file, const TextEdits& edits) {
        if (!edits.isEmpty())
            addDraft({file, applied(CAIRN_TRY(m_context.source->read(file)), edits), file});
        return {};
    }

    /// Adds the version to the package if the package lacks it. A package from outside the site's
    /// repository is copied there first.
    Result<SharedPackage> packageWith(const QString& name, const QString& version) {
        PackageLoader loader(*m_cache, m_context, {m_stack});
        environmentOf(m_stack, loader);
        const SharedPackage package = CAIRN_TRY(loadedPackage(name, loader));
        if (findBy(package->releases, &Release::version, Version(version)))
            return package;
        RecipeFile file = package->file;
        if (!file.isOnDisk() ||
            !file.id().startsWith(CAIRN_TRY(m_upgrade.destination).folder + '/')) {
            const QList<Draft> copies = CAIRN_TRY(m_upgrade.copyOf(file));
            for (const Draft& copy : copies)
                addDraft(copy);
            file = copies.first().file;
        }
        PackageLoader editing(*m_cache, m_context, {file});
        CAIRN_TRY(edit(
            file, CAIRN_TRY(editOption({file}, "versions." + version, "auto", editing)).edits));
        PackageLoader fetching(*m_cache, m_context, {file});
        CAIRN_TRY(edit(file, CAIRN_TRY(updatedChecksums(file, m_upgrade.digests, fetching))));
        return package;
    }

    /// Returns true if the new version is to be the only one.
    Result<bool> movePinsOf(const Package& package, const QString& key, const QString& version) {
        const auto only =
            key.contains('/') ? std::optional(Version(key.section('/', 1))) : std::nullopt;
        const PinMove move = movePins(m_stack, CAIRN_TRY(parseEnvironment(m_stack, m_context)),
                                      package, Version(version), only, *m_context.source);
        CAIRN_TRY(edit(m_stack, move.edits));
        for (const QString& kept : move.kept)
            m_proposal.problems.append(
                {"not-upgraded",
                 compose("%1@%2 stays, because the stack has it beside a newer version. To move "
                         "it, name it as %1/%2.",
                         package.name, kept),
                 {m_stack.id()},
                 Severity::Hint});
        const auto isOther = [&](const Node& node) {
            return node.name == package.name && node.version != version &&
                   !keyNames(key, node.name, node.version);
        };
        return move.kept.isEmpty() && std::ranges::none_of(m_upgrade.graph.nodes, isOther);
    }

    Result<> require(const Package& package, const QString& version, const Graph& graph) {
        const auto isBehind = [&](const Node& node) {
            return node.name == package.name && node.version != version;
        };
        if (std::ranges::none_of(graph.nodes, isBehind))
            return {};
        PackageLoader loader(*m_cache, m_context, {m_stack});
        return edit(m_stack,
                    requireVersion(CAIRN_TRY(parseEnvironment(m_stack, m_context)), package,
                                   Version(version), environmentOf(m_stack, loader).site));
    }

    /// A root that the lock no longer holds would take the newest version of everything. So the new
    /// lock is solved with the old lock's versions as preferences, which the stack does not keep.
    Result<> renewLock() {
        const RecipeFile lock = m_stack.sibling("spack.lock");
        const auto locked = readLock(lock, PackageLoader(*m_cache, m_context, {m_stack}));
        if (!locked || locked->roots.isEmpty())
            return {};
        const QStringList upgraded = mapped(m_upgrade.versions.keys(), softwareIn);
        YamlFile file = CAIRN_TRY(parseEnvironment(m_stack, m_context));
        for (const Node& node : locked->nodes) {
            if (!upgraded.contains(node.name) && Versions::parse('=' + node.version))
                file = CAIRN_TRY(YamlFile::parse(
                    file.name,
                    applied(file.map.bytes(), preferVersion(file, node.name, node.version))));
        }
        Context preferring = m_context;
        preferring.source = m_context.source->withDraft(m_stack, file.map.bytes());
        const SharedAnalysis analysis = CAIRN_TRY(solve(preferring));
        addDraft({lock, CAIRN_TRY(dynamic_cast<const ToolLockWriter&>(*analysis).toolLock()).text,
                  lock});
        return {};
    }

    /// A refusal is placed at a line outside the stack if it has such a line, because the stack's
    /// own lines are those that ask for the upgrade.
    Result<SharedAnalysis> solve(const Context& context) const {
        const SharedAnalysis analysis = analyse({m_stack}, context, m_cache);
        const Problem* error = firstError(analysis->resolution().problems);
        if (!error)
            return analysis;
        Problem refusal{.code = error->code,
                        .message = error->message,
                        .location = error->location,
                        .related = error->related};
        const auto holder = std::ranges::find_if(error->related, [&](const Note& note) {
            const auto isNamed = [&](const QString& key) {
                return note.message.contains(softwareIn(key) + '@');
            };
            return note.location.file != m_stack.id() &&
                   std::ranges::any_of(m_upgrade.versions.keys(), isNamed);
        });
        if (holder != error->related.end()) {
            refusal.message = holder->message;
            refusal.location = holder->location;
            refusal.related.removeOne(*holder);
        }
        return std::unexpected(refusal);
    }

    const Upgrade& m_upgrade;
    RecipeFile m_stack;
    Context m_context; ///< It has the drafts so far.
    std::shared_ptr<PackageCache> m_cache;
    Proposal m_proposal;
};

class PackageUpgrading final : public Upgrading {
public:
    explicit PackageUpgrading(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    QHash<QString, QStringList> versionsOf(const QStringList& software, const RecipeFile& target,
                                           const Context& context) const override {
        PackageLoader loader(*m_cache, context, {target});
        environmentOf(target, loader);
        QHash<QString, QStringList> versions;
        for (const QString& name : software) {
            if (const auto package = loadedPackage(name, loader))
                versions[name] = newestFirst((*package)->releases);
        }
        return versions;
    }

    QStringList newerVersions(const QString& software, const QStringList& inUse,
                              const RecipeFile& target, const Context& context) const override {
        PackageLoader loader(*m_cache, context, {target});
        environmentOf(target, loader);
        const auto package = loadedPackage(software, loader);
        const Version newest =
            std::ranges::max(mapped(inUse, [](const QString& text) { return Version(text); }),
                             [](const Version& a, const Version& b) { return a < b; });
        const auto isWorthTrying = [&](const Release& release) {
            const Version& version = release.version;
            return version == newest || (newest < version && !release.deprecated &&
                                         !version.isBranch() && !version.isPrerelease());
        };
        return package ? newestFirst(filtered((*package)->releases, isWorthTrying)) : QStringList();
    }

    Result<Proposal> upgrade(const Upgrade& upgrade, const Context& context) const override {
        if (upgrade.targets.size() != 1 || !isEnvironmentFile(upgrade.targets.first()))
            return failure("usage", "An upgrade changes a spack.yaml. Add this to a stack first.");
        return EnvironmentUpgrade(upgrade, context, m_cache).run();
    }

private:
    std::shared_ptr<PackageCache> m_cache;
};

} // namespace

std::unique_ptr<const Upgrading> makeUpgrading(std::shared_ptr<PackageCache> cache) {
    return std::make_unique<PackageUpgrading>(std::move(cache));
}

} // namespace cairn::spack
