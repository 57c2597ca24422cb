// The search follows one line of parents from the good commit to the bad commit. If that leads to a
// merge, it goes on in the merged branch. Unlike `git bisect`, it never blames a side branch for
// being old: such a branch may have been started before the targets could resolve at all.
#include "core/workspace/queries/bisecting.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/ancestry.h"
#include "core/repo/diff.h"
#include "core/workspace/queries/recipe_revision.h"
#include "core/workspace/queries/recipes.h"

#include <bit>
#include <set>

namespace cairn {
namespace {

using Verdict = BisectQuestion::Verdict;
using Trial = BisectQuestion::Trial;

/// A commit that fails for another cause may be a slip that was mended later, so it is skipped.
/// After this many, the other cause is taken to hide the cause that is looked for.
constexpr int mostOtherFailuresSkipped = 12;
constexpr qsizetype mostFilesInDiff = 40;

/// `skipped` has the known bounds, and the places between them that cannot be judged.
std::optional<qsizetype> middleOfLargestGap(const std::set<qsizetype>& skipped) {
    std::optional<qsizetype> middle;
    qsizetype largest = 1;
    for (auto low = skipped.begin(), high = std::next(low); high != skipped.end(); low = high++) {
        if (*high - *low > largest) {
            largest = *high - *low;
            middle = *low + largest / 2;
        }
    }
    return middle;
}

QStringList pathsThatDiffer(const Repository& before, const Repository& after) {
    QStringList paths;
    for (const RecipeFile& file : before.filesStartingWith({}) + after.filesStartingWith({})) {
        if (before.blobId(file.path) != after.blobId(file.path))
            paths.append(file.path);
    }
    paths.sort();
    paths.removeDuplicates();
    return paths;
}

QSet<QString> filesOfGraphIn(const Trial& trial) {
    QSet<QString> ids;
    for (const RecipeFile& recipe : recipeFilesOf(trial.resolution.graph)) {
        ids.insert(recipe.id());
        for (const RecipeFile& file : companionsOf(trial.targets.snapshot, recipe))
            ids.insert(file.id());
    }
    return ids;
}

/// The changed files that decide the answer. If there is none, those that the graph is made from.
/// If there is none of these either, all. A file that the graph has lost is always among them.
QStringList pathsThatMatter(const Trial& before, const Trial& after,
                            const BisectQuestion& question) {
    const auto isAmong = [&](const QSet<QString>& ids, const QString& path) {
        return std::ranges::any_of(std::array{before.repository, after.repository}, [&](auto& at) {
            return ids.contains(RecipeFile{at->folder(), at->revision(), path}.id());
        });
    };
    const QStringList changed = pathsThatDiffer(*before.repository, *after.repository);
    const QSet<QString> used = filesOfGraphIn(before) + filesOfGraphIn(after);
    const QSet<QString> decisive =
        question.decisiveFilesIn(before) + question.decisiveFilesIn(after);
    const QStringList ofGraph =
        filtered(changed, [&](const QString& path) { return isAmong(used, path); });
    const QStringList direct = filtered(changed, [&](const QString& path) {
        const bool isLost = ofGraph.contains(path) && after.repository->blobId(path).isEmpty();
        return isAmong(decisive, path) || isLost;
    });
    if (!direct.isEmpty())
        return direct;
    return ofGraph.isEmpty() ? changed : ofGraph;
}

void addDiff(Culprit& culprit, const Repository& before, const Repository& after,
             const QStringList& wanted) {
    const QStringList changed = pathsThatDiffer(before, after);
    culprit.paths = filtered(wanted.mid(0, mostFilesInDiff),
                             [&](const QString& path) { return changed.contains(path); });
    culprit.otherFiles = changed.size() - culprit.paths.size();
    for (const QString& path : std::as_const(culprit.paths)) {
        const bool isNew = before.blobId(path).isEmpty();
        const bool isGone = after.blobId(path).isEmpty();
        const auto older = isNew ? QByteArray() : before.readBlob(path, maxFileSize);
        const auto newer = isGone ? QByteArray() : after.readBlob(path, maxFileSize);
        if (older && newer)
            culprit.diff += unifiedDiff(isNew ? "/dev/null" : "a/" + path, *older,
                                        isGone ? "/dev/null" : "b/" + path, *newer);
    }
}

class CulpritSearch {
public:
    CulpritSearch(Ancestry ancestry, BisectQuestion question, const BisectProgress& progress,
                  std::stop_token stop)
        : m_ancestry(std::move(ancestry)),
          m_question(std::move(question)),
          m_progress(progress),
          m_stop(std::move(stop)) {}

    /// The first commit of the path is good, and the last is bad.
    Result<Culprit> along(QStringList path) {
        path = narrowed(narrowed(path, OtherFailures::Skip), OtherFailures::AreBad);
        if (path.size() > 2)
            return culpritAtEndOf(path, false);
        bool isSideUnknown = false;
        for (const QString& side : m_ancestry.parentsOf(path.last())) {
            if (side == path.first() || verdictAt(side) == Verdict::Good)
                continue;
            const QString fork = m_ancestry.mergeBaseOf(path.first(), side);
            const bool isSideBad =
                verdictAt(side) == Verdict::Bad || verdictAt(side) == verdictAt(path.last());
            isSideUnknown = !isSideBad || fork.isEmpty() || verdictAt(fork) != Verdict::Good;
            if (isSideUnknown)
                continue;
            Culprit culprit = CAIRN_TRY(along(m_ancestry.pathBetween(fork, side)));
            culprit.merge = CAIRN_TRY(m_ancestry.commitAt(path.last()));
            return culprit;
        }
        return culpritAtEndOf(path, isSideUnknown);
    }

private:
    enum class OtherFailures { Skip, AreBad };

    Trial trialAt(const QString& commit) {
        ++m_solves;
        if (m_progress && !m_stop.stop_requested())
            m_progress(m_solves, m_solves + m_triesLeft);
        return m_question.trialAt(commit);
    }

    Verdict verdictAt(const QString& commit) {
        if (!m_verdicts.contains(commit))
            m_verdicts[commit] = m_question.verdictOn(trialAt(commit));
        return m_verdicts[commit];
    }

    /// Cuts the path down to a good commit, a bad commit, and the skipped commits between them.
    QStringList narrowed(const QStringList& path, OtherFailures otherFailures) {
        std::set<qsizetype> places{0, path.size() - 1};
        int othersSkipped = 0;
        while (const auto next = middleOfLargestGap(places)) {
            if (m_stop.stop_requested() || othersSkipped == mostOtherFailuresSkipped)
                break;
            m_triesLeft = std::bit_width(static_cast<size_t>(*places.rbegin() - *places.begin()));
            const Verdict verdict = verdictAt(path[*next]);
            const auto place = places.insert(*next).first;
            if (verdict == Verdict::Good)
                places.erase(places.begin(), place);
            else if (verdict == Verdict::OtherFailure && otherFailures == OtherFailures::Skip)
                ++othersSkipped;
            else if (verdict != Verdict::Unknown)
                places.erase(std::next(place), places.end());
        }
        return path.mid(*places.begin(), *places.rbegin() - *places.begin() + 1);
    }

    /// The commits of a merged branch that change any of these files.
    QStringList commitsChanging(const QStringList& paths, const QStringList& step,
                                Commits& commits) const {
        const auto changesOne = [&](const QString& id) {
            const QStringList parents = m_ancestry.parentsOf(id);
            const auto differs = [&](const QString& path) {
                return commits.blobId(id, path) != commits.blobId(parents.first(), path);
            };
            return parents.size() == 1 && std::ranges::any_of(paths, differs);
        };
        return filtered(m_ancestry.commitsBetween(step.first(), step.last()), changesOne);
    }

    /// If the path ends in a merge whose side branch cannot be judged by solving, the changed files
    /// tell which of the branch's commits it can be.
    Result<Culprit> culpritAtEndOf(const QStringList& path, bool isSideUnknown) {
        m_triesLeft = 1;
        const Trial before = trialAt(path.first());
        const Trial after = trialAt(path.last());
        if (m_stop.stop_requested() || !before.repository || !after.repository)
            return failure("cancelled", "The search was cancelled.");
        Culprit culprit{.commit = CAIRN_TRY(m_ancestry.commitAt(path.last())),
                        .deed = m_question.deed(),
                        .errors = newErrors(before.resolution, after.resolution),
                        .solves = m_solves + 2};
        if (culprit.errors.isEmpty())
            culprit.comparison = Comparison::of(before.resolution.graph, after.resolution.graph);
        const QStringList paths = pathsThatMatter(before, after, m_question);
        const QStringList suspects =
            isSideUnknown
                ? commitsChanging(paths.mid(0, mostFilesInDiff), path, *after.repository->commits())
                : path.mid(1, path.size() - 2);
        if (isSideUnknown && suspects.size() == 1) {
            const QString parent = m_ancestry.parentsOf(suspects.first()).first();
            culprit.merge =
                std::exchange(culprit.commit, CAIRN_TRY(m_ancestry.commitAt(suspects.first())));
            addDiff(culprit, *CAIRN_TRY(after.repository->at(parent)),
                    *CAIRN_TRY(after.repository->at(suspects.first())), paths);
            return culprit;
        }
        for (const QString& suspect : suspects)
            culprit.candidates.append(CAIRN_TRY(m_ancestry.commitAt(suspect)));
        addDiff(culprit, *before.repository, *after.repository, paths);
        return culprit;
    }

    const Ancestry m_ancestry;
    BisectQuestion m_question;
    const BisectProgress& m_progress;
    const std::stop_token m_stop;
    QHash<QString, Verdict> m_verdicts;
    int m_solves = 0;
    int m_triesLeft = 0;
};

Result<Culprit> bisectRange(const Targets& targets, const CommitRange& named, const QString& node,
                            const BisectProgress& progress) {
    const Ancestry ancestry = CAIRN_TRY(Ancestry::of(named.folder));
    const CommitRange range{named.folder, CAIRN_TRY(ancestry.commitAt(named.good)).id,
                            CAIRN_TRY(ancestry.commitAt(named.bad)).id};
    if (range.good == range.bad)
        return failure("bad-revision", compose("%1 and %2 are the same commit. Name an earlier "
                                               "commit as the good commit.",
                                               abbreviated(named.good), abbreviated(named.bad)));
    const QStringList path = ancestry.pathBetween(range.good, range.bad);
    if (path.isEmpty()) {
        const QString fork = ancestry.mergeBaseOf(range.good, range.bad);
        QString advice = fork.isEmpty() ? "" : " Both descend from " + abbreviated(fork) + '.';
        if (fork == range.bad)
            advice = " It is the later of the two, so exchange them.";
        return failure("bad-revision",
                       compose("The good commit, %1, is not an ancestor of %2.%3",
                               abbreviated(named.good), abbreviated(named.bad), advice));
    }
    return CulpritSearch(ancestry, CAIRN_TRY(BisectQuestion::of(targets, range, node)), progress,
                         targets.snapshot.context().stop)
        .along(path);
}

QString lineFor(const Commit& commit) {
    return compose("%1 %2 (%3, %4)", abbreviated(commit.id), commit.summary, commit.author,
                   commit.time.date().toString(Qt::ISODate));
}

} // namespace

QStringList Culprit::toLines() const {
    constexpr qsizetype mostListed = 10;
    QStringList lines;
    if (candidates.isEmpty())
        lines.append(compose("This commit %1:", deed));
    else
        lines.append(compose("One of these %1 commits %2. Solving cannot tell them apart:",
                             candidates.size() + 1, deed));
    lines += mapped(candidates.mid(0, mostListed), lineFor);
    if (candidates.size() > mostListed)
        lines.append("…");
    lines.append(lineFor(commit));
    if (merge)
        lines.append("It came in with the merge " + lineFor(*merge));
    if (otherFiles > 0)
        lines.append(compose("The diff leaves out %1.", counted(otherFiles, "other file")));
    return lines;
}

Result<Culprit> bisect(Targets targets, const QList<CommitRange>& ranges, const QString& node,
                       const BisectProgress& progress) {
    Result<Culprit> first = failure("bad-is-good", "No repository has new commits.");
    for (const CommitRange& range : ranges) {
        const Result<Culprit> found = bisectRange(targets, range, node, progress);
        if (targets.snapshot.context().stop.stop_requested())
            return failure("cancelled", "The search was cancelled.");
        if (found)
            return found;
        if (first.error().code == u"bad-is-good")
            first = found;
        // The commits of the next repository may do harm only together with these commits.
        if (found.error().code == u"bad-is-good" && &range != &ranges.last())
            targets.snapshot = CAIRN_TRY(targets.atRevision(range.folder, range.bad)).snapshot;
    }
    return first;
}

} // namespace cairn
