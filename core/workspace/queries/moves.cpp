#include "core/workspace/queries/moves.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/version_changes.h"
#include "core/model/upgrading.h"
#include "core/workspace/queries/copying.h"
#include "core/workspace/queries/planning.h"

#include <QRegularExpression>

namespace cairn {
namespace {

Snapshot withDrafts(Snapshot snapshot, const QList<Draft>& drafts) {
    for (const Draft& draft : drafts)
        snapshot = snapshot.withDraft(draft.file, draft.bytes);
    return snapshot;
}

Result<> requireVersions(const VersionChoices& versions) {
    static const QRegularExpression plain(R"(\A(\w[\w.+-]*)?\z)");
    for (const QString& version : versions) {
        if (!version.contains(plain))
            return failure("bad-value", compose("'%1' cannot be a version.", version));
    }
    return {};
}

QStringList versionsInUse(const Graph& graph, const QString& key) {
    const auto isNamed = [&](const Node& node) { return keyNames(key, node.name, node.version); };
    return mapped(filtered(graph.nodes, isNamed), &Node::version);
}

std::unexpected<Problem> notInGraph(const QString& key, const Graph& graph) {
    return failure("bad-value", compose("The graph has no %1.%2", key,
                                        didYouMean(key, mapped(graph.nodes, &Node::name))));
}

/// Warns if a copy that keeps its name is in a repository that comes after its original's.
Problems copiesOutOfReach(const QList<Draft>& drafts, const Catalog& catalog) {
    const QStringList folders = mapped(catalog.repositories(), &Repository::folder);
    for (const Draft& draft : drafts) {
        if (!draft.origin || draft.origin == draft.file ||
            draft.origin->title() != draft.file.title())
            continue;
        const qsizetype original = folders.indexOf(draft.origin->root);
        if (original >= 0 && folders.lastIndexOf(draft.file.root) > original)
            return {{"unused-copy",
                     compose("The copies in %1 will not be used, because %2 comes first. Change "
                             "the order of the repositories.",
                             draft.file.root, draft.origin->root),
                     {draft.file.id()},
                     Severity::Warning}};
    }
    return {};
}

/// An entry that names a commit or a pull request takes its recipe from there, and not a copy.
Problems unusedDrafts(const QList<Draft>& drafts, const Graph& graph, const Snapshot& snapshot) {
    Problems problems;
    for (const Draft& draft : drafts) {
        if (draft.origin != draft.file && snapshot.isRecipe(draft.file) &&
            !findBy(graph.nodes, &Node::file, draft.file))
            problems.append({"unused-copy",
                             "The stack will not use this file. If an entry takes the recipe from "
                             "a commit or a pull request, change that entry.",
                             {draft.file.id()},
                             Severity::Warning});
    }
    return problems;
}

/// Adds the changes of the graph to those that the proposal lists, and gives each its choices.
void listVersions(Proposal& proposal, const Graph& before, const Graph& after,
                  const VersionChoices& chosen, const Snapshot& snapshot) {
    QList<VersionChange>& versions = proposal.versions;
    for (const VersionChange& change : versionChanges(before, after, proposal.drafts)) {
        if (std::ranges::none_of(versions, [&](const VersionChange& entry) {
                return std::tie(entry.software, entry.from, entry.to) ==
                       std::tie(change.software, change.from, change.to);
            }))
            versions.append(change);
    }
    // A version that the user has kept is listed too, so that the choice can be changed again.
    for (const auto& [key, version] : chosen.asKeyValueRange()) {
        if (!findBy(versions, &VersionChange::software, softwareIn(key)))
            versions.append(
                {.software = softwareIn(key), .from = version, .to = version, .key = key});
    }
    const RecipeFile& target = proposal.targets.first();
    const auto choices = snapshot.ecosystemOf(target).upgrading->versionsOf(
        mapped(versions, &VersionChange::software), target, snapshot.context());
    for (VersionChange& change : versions)
        change.choices = choices.value(change.software);
}

/// The proposal may leave errors.
Result<Proposal> proposalFor(Upgrade upgrade, const Snapshot& snapshot) {
    upgrade.copyOf = [&](const RecipeFile& recipe) -> Result<QList<Draft>> {
        return copyOf(recipe, CAIRN_TRY(upgrade.destination), snapshot);
    };
    const Upgrading& upgrading = *snapshot.ecosystemOf(upgrade.targets.first()).upgrading;
    Proposal proposal = CAIRN_TRY(upgrading.upgrade(upgrade, snapshot.context()));
    proposal.problems += copiesOutOfReach(proposal.drafts, snapshot.catalog());
    return proposal;
}

/// Looks for versions that work in the graph of one target.
class UpgradeSearch {
public:
    UpgradeSearch(const Author& author, const RecipeFile& target, const DigestLookup& digests)
        : m_author(author),
          m_snapshot(author.snapshot()),
          m_target(target),
          m_digests(digests),
          m_before(m_snapshot.resolve({target})) {}

    /// Tries the newest versions together first, because each may need the others.
    Result<Proposal> run(const VersionChoices& versions) const {
        QMap<QString, QStringList> candidates;
        VersionChoices newest = versions;
        VersionChoices given;
        for (const auto& [key, version] : versions.asKeyValueRange()) {
            const QStringList inUse = versionsInUse(m_before.graph, key);
            if (inUse.isEmpty() && m_before.solvable())
                return notInGraph(key, m_before.graph);
            if (!version.isEmpty()) {
                given[key] = version;
                continue;
            }
            if (inUse.isEmpty())
                return std::unexpected(*firstError(m_before.problems));
            candidates[key] = m_snapshot.ecosystemOf(m_target).upgrading->newerVersions(
                softwareIn(key), inUse, m_target, m_snapshot.context());
            newest[key] = candidates[key].value(0, inUse.first());
        }
        const Result<Proposal> best = tryOut(newest);
        std::optional<Proposal> found = best ? std::nullopt : tryInTurn(given, candidates, newest);
        if (!found || found->drafts.isEmpty())
            return best;
        found->problems.emplace_back(best.error()).severity = Severity::Hint;
        return *found;
    }

private:
    /// Settles one name after another on the first of its candidates that works.
    std::optional<Proposal> tryInTurn(VersionChoices settled,
                                      const QMap<QString, QStringList>& candidates,
                                      const VersionChoices& refused) const {
        std::optional<Proposal> found;
        for (const auto& [key, versions] : candidates.asKeyValueRange()) {
            for (const QString& version : versions) {
                VersionChoices trial = settled;
                trial[key] = version;
                if (trial == refused || m_snapshot.context().stop.stop_requested())
                    continue;
                if (const Result<Proposal> result = tryOut(trial)) {
                    found = *result;
                    settled = trial;
                    break;
                }
            }
        }
        return found;
    }

    Result<Proposal> tryOut(const VersionChoices& versions) const {
        QStringList goals;
        for (const auto& [key, version] : versions.asKeyValueRange())
            goals.append(softwareIn(key) + " to " + version);
        Result<Proposal> result =
            proposalFor({{m_target}, versions, m_before.graph, m_author.destination(), m_digests},
                        m_snapshot)
                .and_then([&](const Proposal& proposal) { return verified(proposal, versions); });
        if (result)
            result->title = "Upgrade " + goals.join(", ");
        else
            result.error().message.prepend(compose("Cannot upgrade %1. ", goals.join(", ")));
        return result;
    }

    Result<Proposal> verified(Proposal proposal, const VersionChoices& versions) const {
        const Snapshot drafted = withDrafts(m_snapshot, proposal.drafts);
        const Resolution after = drafted.resolve(proposal.targets);
        CAIRN_TRY(requireNoNewError(after, proposal));
        for (const auto& [key, version] : versions.asKeyValueRange()) {
            if (!versionsInUse(after.graph, softwareIn(key)).contains(version))
                return failure("bad-value", "Nothing that Cairn can edit asks for its version.");
        }
        proposal.problems += unusedDrafts(proposal.drafts, after.graph, drafted);
        listVersions(proposal, m_before.graph, after.graph, {}, drafted);
        // Any other version follows from those that the user has named.
        for (VersionChange& change : proposal.versions) {
            const auto isIt = [&](const QString& key) {
                return keyNames(key, change.software, change.from);
            };
            change.key = filtered(versions.keys(), isIt).value(0);
            change.isEntry = std::ranges::any_of(after.graph.roots, [&](qsizetype root) {
                const Node& node = after.graph.nodes[root];
                return node.name == change.software && node.version == change.to;
            });
        }
        return proposal;
    }

    /// The warnings of the proposal become notes of the error, since they may be its cause.
    Result<> requireNoNewError(const Resolution& after, const Proposal& proposal) const {
        for (Problem problem : after.problems) {
            if (problem.severity != Severity::Error ||
                findBy(m_before.problems, &Problem::message, problem.message))
                continue;
            for (const Problem& warning : proposal.problems) {
                if (warning.severity == Severity::Warning)
                    problem.related.append({warning.location, warning.message});
            }
            return std::unexpected(problem);
        }
        return {};
    }

    const Author& m_author;
    const Snapshot& m_snapshot;
    RecipeFile m_target;
    const DigestLookup& m_digests;
    Resolution m_before;
};

/// The user's versions that existing recipes of the new generation do not have yet. The keys name
/// the versions that those recipes have instead.
VersionChoices versionsToCarry(const ToolchainChange& change, const QList<VersionChange>& changes,
                               const QList<VersionChange>& entries, const Graph& after) {
    VersionChoices carried;
    for (const auto& [key, version] : change.versions.asKeyValueRange()) {
        const auto isOther = [&](const QString& used) { return used != version; };
        if (!key.contains('/') && std::ranges::any_of(versionsInUse(after, key), isOther))
            carried[key] = version;
        for (const VersionChange& now : changes) {
            if (key.contains('/') && keyNames(key, now.software, now.from) && isOther(now.to) &&
                !findBy(entries, &VersionChange::key, key))
                carried[now.software + '/' + now.to] = version;
        }
    }
    return carried;
}

} // namespace

Result<Proposal> upgradeSoftware(const Author& author, const RecipeFile& target,
                                 const VersionChoices& versions, const DigestLookup& digests) {
    CAIRN_TRY(requireVersions(versions));
    Proposal proposal = CAIRN_TRY(UpgradeSearch(author, target, digests).run(versions));
    if (!proposal.drafts.isEmpty() && author.snapshot().catalog().contains(lockOf(target)))
        proposal.problems.append(
            {"lock-differs",
             "This lock still pins the old versions. Commit the change, and lock the stack again.",
             {lockOf(target).id()},
             Severity::Warning});
    return proposal;
}

Result<Proposal> moveToToolchain(const Author& author, const ToolchainChange& change,
                                 const DigestLookup& digests) {
    CAIRN_TRY(requireVersions(change.versions));
    Proposal proposal = CAIRN_TRY(author.bump(change));
    const Snapshot& snapshot = author.snapshot();
    const bool isOfStack = snapshot.isStack(proposal.targets.first());
    const Graph before = snapshot.resolve(isOfStack ? proposal.targets : change.targets).graph;
    const Snapshot moved = withDrafts(snapshot, proposal.drafts);
    Graph after = moved.resolve(proposal.targets).graph;
    for (const QString& key : change.versions.keys()) {
        if (versionsInUse(before, key).isEmpty() && versionsInUse(after, key).isEmpty())
            return notInGraph(key, after);
    }
    const VersionChoices carried = versionsToCarry(
        change, versionChanges(before, after, proposal.drafts), proposal.versions, after);
    if (!carried.isEmpty()) {
        // What has not moved keeps its dependencies.
        after.roots.removeIf([&](qsizetype root) {
            return findBy(before.nodes, &Node::id, after.nodes[root].id) != nullptr;
        });
        const Proposal later = CAIRN_TRY(
            proposalFor({proposal.targets, carried, after, author.destination(), digests}, moved));
        for (const Draft& draft : later.drafts)
            proposal.add(draft);
        proposal.targets = later.targets;
        proposal.problems += later.problems;
        after = withDrafts(snapshot, proposal.drafts).resolve(proposal.targets).graph;
    }
    listVersions(proposal, before, after, change.versions, snapshot);
    return proposal;
}

Result<qsizetype> countBuildsOn(Host& host, const Preview& preview, std::stop_token stop) {
    return CAIRN_TRY(planOn(host, preview.after.withStop(std::move(stop)), preview.proposal.targets,
                            Rebuild::OtherSoftware))
        .countToBuild();
}

} // namespace cairn
