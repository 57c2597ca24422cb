#include "app/cli/git_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/workspace/queries/bisecting.h"

namespace cairn::cli {
namespace {

/// A recipe that the bad commit has removed can be found only at the good commit.
Result<Targets> targetsToBisect(Arguments arguments, const QList<RepositorySettings>& repositories,
                                const CommitRange& range) {
    const Result<Targets> present = openTargets(arguments, arguments.operands);
    if (present)
        return present;
    arguments.repositories = mapped(repositories, [&](const RepositorySettings& one) {
        const QString revision = one.folder == range.folder ? range.good : one.revision;
        return revision.isEmpty() ? one.folder : one.folder + '@' + revision;
    });
    const Result<Targets> earlier = openTargets(arguments, arguments.operands);
    return earlier ? earlier : present;
}

void printCulprit(const Culprit& culprit) {
    for (const QString& line : culprit.toLines())
        print(line);
    for (const Problem& error : culprit.errors)
        print("error: " + error.message);
    printGroups(groupsOf(culprit.comparison));
    if (!culprit.diff.isEmpty()) {
        print(QString());
        printDiff(culprit.diff, false);
    }
}

} // namespace

Outcome bisect(const Arguments& arguments) {
    const auto repositories = CAIRN_TRY(chosenRepositories(arguments));
    // The site's repository comes first in a configuration, even while it is an empty folder.
    const auto isInGit = [](const RepositorySettings& one) {
        return !one.demo && Branch::of(one.folder, {}).value_or(Branch()).hasCommits;
    };
    const RepositorySettings* first = findBy(repositories, isInGit, true);
    if (!first)
        return failure("bad-repository", "No repository has commits. Name one with --repo DIR.");
    const QString present = first->revision.isEmpty() ? "HEAD" : first->revision;
    const CommitRange range{first->folder, arguments.good,
                            arguments.bad.isEmpty() ? present : arguments.bad};
    const Targets targets = CAIRN_TRY(targetsToBisect(arguments, repositories, range));
    const Culprit culprit = CAIRN_TRY(cairn::bisect(targets, {range}, arguments.node, {}));
    if (!arguments.json) {
        printCulprit(culprit);
        return Exit::Success;
    }
    QJsonObject result = toJson(groupsOf(culprit.comparison));
    const QJsonObject commit = jsonOfCommit(culprit.commit);
    for (const char* key : {"author", "time", "summary"})
        result[key] = commit[key];
    result["commit"] = culprit.commit.id;
    result["merge"] = culprit.merge ? QJsonValue(culprit.merge->id) : QJsonValue();
    result["candidates"] = jsonArray(culprit.candidates, jsonOfCommit);
    result["problems"] = toJson(culprit.errors);
    result["paths"] = jsonArray(culprit.paths);
    result["diff"] = QString::fromUtf8(culprit.diff);
    result["solves"] = culprit.solves;
    printJson(result);
    return Exit::Success;
}

} // namespace cairn::cli
