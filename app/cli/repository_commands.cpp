#include "app/cli/authoring_commands.h"
#include "app/cli/git_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/indexing.h"
#include "core/workspace/queries/outdated_copies.h"

namespace cairn::cli {
namespace {

Outcome configure(const Arguments& arguments, const Configuration::Change& change) {
    CAIRN_TRY(Configuration::update(change));
    return listRepositories({.json = arguments.json});
}

} // namespace

Transfer transferInTerminal() {
    return {{}, printProgress, qEnvironmentVariable("GIT_ASKPASS")};
}

Outcome addRepository(const Arguments& arguments) {
    const RepositorySettings added = CAIRN_TRY(obtainRepository(
        arguments.operands.first(), {.name = arguments.name, .site = arguments.site},
        CAIRN_TRY(Configuration::load()), transferInTerminal()));
    return configure(arguments,
                     [&](const Configuration& now) { return now.withRepository(added); });
}

Outcome removeRepository(const Arguments& arguments) {
    return configure(arguments, [&](const Configuration& now) {
        return now.withoutRepository(arguments.operands.first());
    });
}

Outcome renameRepository(const Arguments& arguments) {
    return configure(arguments, [&](const Configuration& now) {
        return now.withRenamed(arguments.operands.first(), arguments.operands.last());
    });
}

Outcome moveRepository(const Arguments& arguments) {
    const QString& way = arguments.operands.last();
    if (way != u"up" && way != u"down")
        return failure("usage", compose("'%1' is neither up nor down.", way));
    return configure(arguments, [&](const Configuration& now) {
        return now.withMoved(arguments.operands.first(), way == u"up" ? -1 : 1);
    });
}

Outcome browseRepository(const Arguments& arguments) {
    const RepositorySettings settings = CAIRN_TRY(repositoryNamed({}, arguments.operands.first()));
    const QString revision = CAIRN_TRY(
        obtainRevision(settings.folder, arguments.operands.value(1), transferInTerminal()));
    return configure(arguments, [&](const Configuration& now) {
        return now.withRevision(settings.name, revision);
    });
}

Outcome listShadows(const Arguments& arguments) {
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments));
    const auto indexes = mapped(snapshot.catalog().repositories(), [&](const auto& repository) {
        return indexOf(repository, snapshot).index;
    });
    const auto shadows =
        shadowsAmong(mapped(indexes, [](const auto& index) { return index.get(); }));
    const auto repositories = CAIRN_TRY(chosenRepositories(arguments));
    const RepositorySettings* site = findBy(repositories, &RepositorySettings::site, true);
    const QList<OutdatedCopy> outdated =
        outdatedCopiesIn(site ? site->folder : repositories.value(0).folder, snapshot);
    const Problems problems = mapped(outdated, &OutdatedCopy::toProblem);
    const auto entry = [&](const Shadow& shadow) {
        const OutdatedCopy* copy = findBy(outdated, &OutdatedCopy::upstream, shadow.hidden->file);
        return QJsonObject{{"file", shadow.winner->file.id()},
                           {"hides", shadow.hidden->file.id()},
                           {"outdated", copy != nullptr},
                           {"diff", copy ? QString::fromUtf8(copy->diff) : QString()}};
    };
    if (arguments.json) {
        printJson({{"shadows", jsonArray(shadows, entry)}, {"problems", toJson(problems)}});
        return Exit::Success;
    }
    for (const Shadow& shadow : shadows)
        print(compose("%1 hides %2", shortened(shadow.winner->file.id()),
                      shortened(shadow.hidden->file.id())));
    print(problems, Stream::Results);
    return Exit::Success;
}

Outcome mergeUpstream(const Arguments& arguments) {
    using enum MergeChoices::Way;
    const auto [snapshot, files] = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    const QHash<QString, MergeChoices::Way> ways{{"copy", PreferCopy},
                                                 {"upstream", PreferUpstream}};
    const MergeChoices choices{arguments.keep ? KeepCopy
                                              : ways.value(arguments.onConflict, MarkConflicts),
                               arguments.base};
    const Proposal proposal = CAIRN_TRY(cairn::mergeUpstream(files.first(), choices, snapshot));
    const bool isHeldBack = arguments.onConflict.isEmpty() && firstError(proposal.problems);
    Arguments doing = arguments;
    doing.dryRun = arguments.dryRun || isHeldBack;
    const Outcome outcome = carryOut(doing, Author(snapshot, {}), proposal);
    if (isHeldBack)
        print("Nothing was written, because of the conflicts. Settle them with --on-conflict copy "
              "or upstream, or write the markers with --on-conflict mark and edit the file.",
              Stream::Messages);
    return outcome;
}

Outcome listRepositories(const Arguments& arguments) {
    const auto repositories = CAIRN_TRY(chosenRepositories(arguments));
    if (arguments.json) {
        const auto entry = [](const RepositorySettings& r) {
            return QJsonObject{
                {"name", r.name}, {"path", r.folder}, {"revision", r.revision}, {"site", r.site}};
        };
        printJson({{"repositories", jsonArray(repositories, entry)}});
    } else {
        printTable(mapped(repositories, [](const RepositorySettings& r) {
            return QStringList{r.name,
                               r.revision.isEmpty() ? r.folder : r.folder + '@' + r.revision,
                               r.site ? "(the site's own)" : ""};
        }));
    }
    return Exit::Success;
}

} // namespace cairn::cli
