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

/// Tries versions for some software in one graph.
class UpgradeTrials {
public:
    UpgradeTrials(const Author& author, Snapshot snapshot, QList<RecipeFile> targets,
                  DigestLookup digests)
        : m_snapshot(std::move(snapshot)),
          m_upgrading(*m_snapshot.ecosystemOf(targets.first()).upgrading),
          before(m_snapshot.resolve(targets)),
          upgrade{std::move(targets), {}, before.graph, author.destination(), std::move(digests)} {
        upgrade.copyOf = [this](const RecipeFile& recipe) -> Result<QList<Draft>> {
            return copyOf(recipe, CAIRN_TRY(upgrade.destination), m_snapshot);
        };
    }
    Q_DISABLE_COPY_MOVE(UpgradeTrials)

    /// The proposal may leave errors.
    Result<Proposal> propose(const VersionChoices& versions) {
        upgrade.versions = versions;
        Proposal proposal = CAIRN_TRY(m_upgrading.upgrade(upgrade, m_snapshot.context()));
        proposal.problems += copiesOutOfReach(proposal.drafts, m_snapshot.catalog());
        return proposal;
    }

    Result<Proposal> tryOut(const VersionChoices& versions) {
        QStringList goals;
        for (const auto& [key, version] : versions.asKeyValueRange())
            goals.append(softwareIn(key) + " to " + version);
        Result<Proposal> result = propose(versions).and_then(
            [&](const Proposal& proposal) { return verified(proposal, versions); });
        if (result)
            result->title = "Upgrade " + goals.join(", ");
        else
            result.error().message.prepend(compose("Cannot upgrade %1. ", goals.join(", ")));
        return result;
    }

    /// Tries the newest versions together first, because each may need the others. Then it settles
    /// one name after another.
    Result<Proposal> tryNewest(VersionChoices versions) {
        QMap<QString, QStringList> candidates;
        VersionChoices newest = versions;
        for (const QString& key : versions.keys(QString())) {
            const QStringList inUse = versionsInUse(before.graph, key);
            if (inUse.isEmpty())
                return std::unexpected(before.solvable() ? notInGraph(key, before.graph).error()
                                                         : *firstError(before.problems));
            candidates[key] = m_upgrading.newerVersions(
                softwareIn(key), inUse, upgrade.targets.first(), m_snapshot.context());
            newest[key] = candidates[key].value(0, inUse.first());
            versions.remove(key);
        }
        const Result<Proposal> best = tryOut(newest);
        if (best || candidates.isEmpty())
            return best;
        Result<Proposal> found = best;
        for (const auto& [key, tried] : candidates.asKeyValueRange()) {
            for (const QString& version : candidates.size() == 1 ? tried.mid(1) : tried) {
                VersionChoices trial = versions;
                trial[key] = version;
                if (m_snapshot.context().stop.stop_requested())
                    return best;
                if (Result<Proposal> result = tryOut(trial)) {
                    found = std::move(result);
                    versions = trial;
                    break;
                }
            }
        }
        if (!found || found->drafts.isEmpty())
            return best;
        found->problems.append(best.error());
        found->problems.last().severity = Severity::Hint;
        return found;
    }

private:
    Result<Proposal> verified(Proposal proposal, const VersionChoices& versions) const {
        const Snapshot drafted = withDrafts(m_snapshot, proposal.drafts);
        const Resolution after = drafted.resolve(proposal.targets);
        for (Problem problem : after.problems) {
            if (problem.severity != Severity::Error ||
                findBy(before.problems, &Problem::message, problem.message))
                continue;
            for (const Problem& step : std::as_const(proposal.problems)) {
                if (step.severity == Severity::Warning)
                    problem.related.append({step.location, step.message});
            }
            return std::unexpected(problem);
        }
        for (const auto& [key, version] : versions.asKeyValueRange()) {
            if (!versionsInUse(after.graph, softwareIn(key)).contains(version))
                return failure("bad-value",
                               compose("No recipe or spec of the graph can be made to ask for that "
                                       "version of %1.",
                                       softwareIn(key)));
        }
        listVersions(proposal, before.graph, after.graph, {}, drafted);
        // Any other version follows from these.
        for (VersionChange& change : proposal.versions) {
            const auto isIt = [&](const QString& key) {
                return keyNames(key, change.software, change.from);
            };
            change.key = filtered(versions.keys(), isIt).value(0);
        }
        return proposal;
    }

    Snapshot m_snapshot;
    const Upgrading& m_upgrading;

public:
    const Resolution before;
    Upgrade upgrade;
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

/// A later draft of a file keeps the origin of the earlier draft.
void merge(Proposal& proposal, const Proposal& later) {
    for (const Draft& draft : later.drafts) {
        const auto earlier = std::ranges::find(proposal.drafts, draft.file, &Draft::file);
        if (earlier == proposal.drafts.end())
            proposal.drafts.append(draft);
        else
            earlier->bytes = draft.bytes;
    }
    proposal.targets = later.targets;
    proposal.problems += later.problems;
}

} // namespace

Result<Proposal> upgradeSoftware(const Author& author, const RecipeFile& target,
                                 const VersionChoices& versions, const DigestLookup& digests) {
    CAIRN_TRY(requireVersions(versions));
    const Snapshot& snapshot = author.snapshot();
    UpgradeTrials trials(author, snapshot, {target}, digests);
    for (const QString& key : versions.keys()) {
        if (trials.before.solvable() && versionsInUse(trials.before.graph, key).isEmpty())
            return notInGraph(key, trials.before.graph);
    }
    Proposal proposal = CAIRN_TRY(trials.tryNewest(versions));
    if (!proposal.drafts.isEmpty() && snapshot.catalog().contains(lockOf(target)))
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
    UpgradeTrials trials(author, withDrafts(snapshot, proposal.drafts), proposal.targets, digests);
    Graph after = trials.before.graph;
    for (const QString& key : change.versions.keys()) {
        if (versionsInUse(before, key).isEmpty() && versionsInUse(after, key).isEmpty())
            return notInGraph(key, after);
    }
    const VersionChoices carried = versionsToCarry(
        change, versionChanges(before, after, proposal.drafts), proposal.versions, after);
    if (!carried.isEmpty()) {
        // What has not moved keeps its dependencies.
        trials.upgrade.graph.roots.removeIf([&](qsizetype root) {
            return findBy(before.nodes, &Node::id, after.nodes[root].id) != nullptr;
        });
        merge(proposal, CAIRN_TRY(trials.propose(carried)));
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
