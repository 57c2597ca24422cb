#include "app/cli/git_commands.h"

#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/recipe_revision.h"

namespace cairn::cli {
namespace {

void printLine(const RepositoryStatus& status) {
    print(compose("%1: %2", status.settings.name, status.toText()));
}

Result<QList<RepositorySettings>> repositoriesToFetch(const Arguments& arguments) {
    QList<RepositorySettings> chosen;
    for (const QString& name : arguments.operands)
        chosen.append(CAIRN_TRY(repositoryNamed(arguments, name)));
    if (chosen.isEmpty())
        chosen =
            filtered(CAIRN_TRY(chosenRepositories(arguments)), [](const RepositorySettings& r) {
                return RepositoryStatus::of(r).canFetch();
            });
    if (chosen.isEmpty())
        return failure("no-remote", "No repository has a remote. `cairn repo add URL` clones one.");
    return chosen;
}

/// A path may be given from the repository's folder, or as the shell knows it.
QStringList pathsIn(const RepositorySettings& repository, const QStringList& given) {
    const QString top = repository.folder + '/';
    return mapped(given, [&](const QString& path) {
        return absolutePath(path).startsWith(top) ? absolutePath(path).mid(top.size()) : path;
    });
}

} // namespace

QJsonObject jsonOfStatus(const RepositoryStatus& status) {
    const Branch branch = status.branch.value_or(Branch());
    const auto change = [](const FileChange& c) {
        return QJsonObject{{"path", c.path}, {"change", nameOf(c.kind)}};
    };
    return {{"name", status.settings.name}, {"branch", branch.name},
            {"upstream", branch.upstream},  {"ahead", branch.ahead},
            {"behind", branch.behind},      {"changes", jsonArray(status.changes, change)}};
}

QJsonObject jsonOfCommit(const Commit& commit) {
    return {{"id", commit.id},
            {"author", commit.author},
            {"time", commit.time.toUTC().toString(Qt::ISODate)},
            {"summary", commit.summary}};
}

Outcome fetch(const Arguments& arguments) {
    const auto chosen = CAIRN_TRY(repositoriesToFetch(arguments));
    const bool forStack = !arguments.stack.isEmpty();
    const Targets before =
        forStack ? CAIRN_TRY(openTargets(arguments, {arguments.stack})) : Targets();
    Problems problems;
    const auto succeeds = [&](const Result<>& done) {
        if (!done)
            problems.append(done.error());
        return done.has_value();
    };
    const auto fetched = filtered(chosen, [&](const RepositorySettings& repository) {
        return succeeds(fetchRepository(repository.folder, transferInTerminal()));
    });
    const FetchImpact impact =
        forStack ? FetchImpact::of(before, CAIRN_TRY(withFetched(before, fetched))) : FetchImpact();
    for (const RepositoryStatus& one : mapped(fetched, RepositoryStatus::of)) {
        if (arguments.fastForward && one.isBehind())
            succeeds(one.branch->fastForward());
    }

    const QList<RepositoryStatus> statuses = mapped(fetched, RepositoryStatus::of);
    const Groups groups =
        groupsOf(impact.comparison) + Groups{{"newer", impact.newer},
                                             {"rebuilt", impact.rebuilt},
                                             {"errors", mapped(impact.errors, &Problem::message)}};
    if (arguments.json) {
        printJson({{"repositories", jsonArray(statuses, jsonOfStatus)},
                   {"effect", forStack ? toJson(groups) : QJsonValue()},
                   {"problems", toJson(problems)}});
    } else {
        std::ranges::for_each(statuses, printLine);
        printGroups(groups);
        if (forStack && impact.isEmpty())
            print("Nothing of it touches the stack.");
    }
    print(problems, Stream::Messages);
    return problems.isEmpty() ? Exit::Success : Exit::Failure;
}

Outcome status(const Arguments& arguments) {
    const QList<RepositoryStatus> statuses =
        mapped(CAIRN_TRY(chosenRepositories(arguments)), RepositoryStatus::of);
    if (arguments.json) {
        printJson({{"repositories", jsonArray(statuses, jsonOfStatus)}});
        return Exit::Success;
    }
    for (const RepositoryStatus& status : statuses) {
        printLine(status);
        printTable(mapped(status.changes, [](const FileChange& change) {
            return QStringList{"  " + nameOf(change.kind), change.path};
        }));
    }
    return Exit::Success;
}

Outcome commit(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    const QStringList paths =
        arguments.operands.size() > 1
            ? pathsIn(repository, arguments.operands.mid(1))
            : mapped(RepositoryStatus::of(repository).changes, &FileChange::path);
    const QString id = CAIRN_TRY(commitChanges(repository.folder, paths, arguments.message));
    if (arguments.json)
        printJson({{"commit", id}, {"paths", jsonArray(paths)}});
    else
        print(compose("Committed %1 as %2.", counted(paths.size(), "file"), abbreviated(id)));
    return Exit::Success;
}

Outcome discard(const Arguments& arguments) {
    const auto repository = CAIRN_TRY(repositoryNamed(arguments, arguments.operands.first()));
    const QStringList paths = pathsIn(repository, arguments.operands.mid(1));
    CAIRN_TRY(discardChanges(repository.folder, paths));
    if (arguments.json)
        printJson({{"paths", jsonArray(paths)}});
    return Exit::Success;
}

Outcome history(const Arguments& arguments) {
    const Targets targets = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    const QList<Commit> commits = CAIRN_TRY(historyOf(targets.files.first()));
    const auto row = [](const Commit& c) {
        return QStringList{abbreviated(c.id), c.time.date().toString(Qt::ISODate), c.author,
                           c.summary};
    };
    if (arguments.json)
        printJson({{"commits", jsonArray(commits, jsonOfCommit)}});
    else if (commits.isEmpty())
        print("It has not been committed yet.", Stream::Messages);
    else
        printTable(mapped(commits, row));
    return Exit::Success;
}

Outcome diffRevisions(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    printDiff(CAIRN_TRY(diffBetween({files.first(), arguments.operands.value(1, "HEAD")},
                                    {files.first(), arguments.operands.value(2)}, snapshot)),
              arguments.json);
    return Exit::Success;
}

} // namespace cairn::cli
