#include "app/cli/authoring_commands.h"

#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/copying.h"
#include "core/workspace/queries/hosts.h"

#include <QDir>

namespace cairn::cli {
namespace {

QJsonObject entryOf(const Draft& draft) {
    return {{"file", draft.file.id()},
            {"origin", draft.origin ? QJsonValue(draft.origin->id()) : QJsonValue()}};
}

void listFiles(const Arguments& arguments, const QList<Draft>& drafts) {
    for (const Draft& draft : drafts)
        print((arguments.dryRun ? "Would write " : "Wrote ") + shortened(draft.file.id()),
              Stream::Messages);
}

Outcome writeCopies(const Arguments& arguments, const QList<Draft>& drafts) {
    if (!arguments.dryRun)
        CAIRN_TRY(writeNewFiles(drafts));
    if (arguments.json)
        printJson({{"files", jsonArray(drafts, entryOf)}, {"written", !arguments.dryRun}});
    else
        listFiles(arguments, drafts);
    return Exit::Success;
}

} // namespace

Result<RecipeDestination> destinationFor(const Arguments& arguments) {
    if (!arguments.into.isEmpty()) {
        const QDir folder(absolutePath(arguments.into));
        return RecipeDestination{
            folder.path(), !folder.entryList({"?"}, QDir::Dirs | QDir::NoDotAndDotDot).isEmpty()};
    }
    const auto all = CAIRN_TRY(chosenRepositories(arguments));
    if (const RepositorySettings* site = findBy(all, &RepositorySettings::site, true))
        return RecipeDestination{site->folder};
    return failure("usage", "New recipes need a place. Give --into DIR.");
}

Snapshot withDestination(const Snapshot& snapshot, const RecipeDestination& destination) {
    Catalog catalog = snapshot.catalog();
    if (const auto present = Repository::open(destination.folder, {}, Repository::Reach::Nearby))
        catalog.prepend(*present);
    return snapshot.withCatalog(catalog);
}

Result<> write(const Proposal& proposal) {
    for (const Draft& draft : proposal.drafts) {
        if (!draft.file.isOnDisk())
            return failure("unwritable-file", "It is in a git revision. Name a file on disk.",
                           {draft.file.id()});
    }
    for (const Draft& draft : proposal.drafts)
        CAIRN_TRY(writeFile(draft.file.id(), draft.bytes));
    return {};
}

Result<Author> authorFor(const Arguments& arguments, const Snapshot& snapshot) {
    const RecipeDestination destination = CAIRN_TRY(destinationFor(arguments));
    return Author(withDestination(snapshot, destination), destination);
}

Outcome carryOut(const Arguments& arguments, const Author& author,
                 const Result<Proposal>& proposal) {
    return carryOut(arguments, CAIRN_TRY(author.preview(CAIRN_TRY(proposal))));
}

Outcome carryOut(const Arguments& arguments, const Preview& preview, QJsonObject json) {
    const QList<Draft>& drafts = preview.proposal.drafts;
    if (!arguments.dryRun)
        CAIRN_TRY(write(preview.proposal));
    if (arguments.json) {
        json["files"] = jsonArray(drafts, entryOf);
        json["written"] = !arguments.dryRun;
        json["diff"] = QString::fromUtf8(preview.diff);
        json["solvable"] = preview.resolution.solvable();
        json["problems"] = toJson(preview.resolution.problems);
        printJson(json);
    } else {
        if (!preview.diff.isEmpty())
            printDiff(preview.diff, false);
        listFiles(arguments, drafts);
        if (drafts.isEmpty())
            print("Nothing has to change.", Stream::Messages);
        print(preview.resolution.problems, Stream::Messages);
    }
    return preview.resolution.solvable() ? Exit::Success : Exit::Failure;
}

Outcome copyRecipe(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    return writeCopies(
        arguments,
        CAIRN_TRY(copyOf(files.first(), CAIRN_TRY(destinationFor(arguments)), snapshot)));
}

Outcome restoreFromTags(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const RecipeDestination destination = CAIRN_TRY(destinationFor(arguments));
    const RetiredRecipes found =
        CAIRN_TRY(RetiredRecipes::of({withDestination(snapshot, destination), files}, destination));
    CAIRN_TRY(writeCopies(arguments, found.drafts));
    if (!found.recipes.isEmpty())
        print(
            compose("%1 from %2.", counted(found.recipes.size(), "recipe"), found.tags.join(", ")),
            Stream::Messages);
    print(found.stillMissing == 0
              ? "Nothing else is missing."
              : compose("Still missing, and in no tag: %1. `cairn check` has the names.",
                        counted(found.stillMissing, "recipe")),
          Stream::Messages);
    return found.stillMissing == 0 ? Exit::Success : Exit::Failure;
}

Outcome fix(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const auto mayBeOnDisk = [](const RecipeFile& file) { return file.revision.isEmpty(); };
    const Proposal proposal = Author(snapshot, {}).applySafeFixes(filtered(files, mayBeOnDisk));
    CAIRN_TRY(write(proposal));
    print(proposal.problems, Stream::Messages);
    return check(arguments);
}

Outcome checksums(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const auto host = CAIRN_TRY(openOneHost(arguments, snapshot));
    const Author author(snapshot, {});
    return carryOut(arguments, author, author.updateChecksums(files, host->here(), host.get()));
}

Outcome create(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.originals));
    const Author author = CAIRN_TRY(authorFor(arguments, snapshot));
    return carryOut(
        arguments, author,
        author.create({arguments.operands.first(), arguments.operands.last(), arguments.easyblock,
                       files.isEmpty() ? std::nullopt : std::optional(files.first())}));
}

Outcome showToolchain(const Arguments& arguments) {
    const Author author(CAIRN_TRY(openRepositories(arguments)), {});
    const ToolchainSheet sheet = CAIRN_TRY(author.describe(arguments.operands.first(), {}));
    const QStringList roles{"compiler", "mpi", "maths", "cuda", "other"};
    const auto entry = [&](const ToolchainSheet::Level& level) {
        QJsonObject object{{"toolchain", level.toolchain}};
        for (const QString& role : roles)
            object[role] = jsonArray(level.parts[role]);
        return object;
    };
    const auto row = [&](const ToolchainSheet::Level& level) {
        return QStringList{level.toolchain} +
               mapped(roles, [&](const QString& role) { return level.parts[role].join(", "); });
    };
    if (arguments.json)
        printJson({{"levels", jsonArray(sheet.levels, entry)}});
    else
        printTable(QList<QStringList>{QStringList{"toolchain"} + roles} +
                   mapped(sheet.levels, row));
    return Exit::Success;
}

Outcome deriveToolchain(const Arguments& arguments) {
    const Author author = CAIRN_TRY(authorFor(arguments, CAIRN_TRY(openRepositories(arguments))));
    ToolchainChoices choices;
    for (const QString& choice : arguments.operands.mid(1)) {
        if (!choice.contains('='))
            return failure("usage", compose("'%1' is not KEY=VALUE.", choice));
        choices[choice.section('=', 0, 0)] = choice.section('=', 1);
    }
    return carryOut(arguments, author, author.derive(arguments.operands.first(), choices));
}

} // namespace cairn::cli
