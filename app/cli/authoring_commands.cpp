#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/author.h"
#include "core/workspace/hosts.h"

#include <QDir>

namespace cairn::cli {
namespace {

/// The folder of `--into`, or else the site's repository. What is there already counts.
Result<Author> authorFor(const Arguments& arguments, const Snapshot& snapshot) {
    std::optional<Shelf> shelf;
    if (!arguments.into.isEmpty()) {
        const QDir folder(absolutePath(arguments.into));
        shelf = {folder.path(),
                 !folder.entryList({"?"}, QDir::Dirs | QDir::NoDotAndDotDot).isEmpty()};
    } else if (const auto all = CAIRN_TRY(Configuration::load()).repositories();
               arguments.repositories.isEmpty()) {
        if (const RepositorySettings* site = findBy(all, &RepositorySettings::site, true))
            shelf = {site->folder};
    }
    if (!shelf)
        return failure("usage", "New recipes need a place. Give --into DIR.");
    Catalog catalog = snapshot.catalog();
    if (const auto present = Repository::open(shelf->folder, {}, Repository::Reach::Nearby))
        catalog.prepend(*present);
    return Author(snapshot.withCatalog(catalog), shelf);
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

/// Prints the diff and the problems of the result, and writes it unless this is a dry run.
Outcome carryOut(const Arguments& arguments, const Author& author,
                 const Result<Proposal>& proposal) {
    const Preview preview = CAIRN_TRY(author.preview(CAIRN_TRY(proposal)));
    const QList<Draft>& drafts = preview.proposal.drafts;
    if (!arguments.dryRun)
        CAIRN_TRY(write(preview.proposal));
    const auto entry = [](const Draft& draft) {
        return QJsonObject{
            {"file", draft.file.id()},
            {"origin", draft.origin ? QJsonValue(draft.origin->id()) : QJsonValue()}};
    };
    if (arguments.json) {
        printJson({{"files", jsonArray(drafts, entry)},
                   {"written", !arguments.dryRun},
                   {"diff", QString::fromUtf8(preview.diff)},
                   {"solvable", preview.resolution.solvable()},
                   {"problems", toJson(preview.resolution.problems)}});
    } else {
        if (!preview.diff.isEmpty())
            print(QString::fromUtf8(preview.diff).remove('\r').chopped(1));
        for (const Draft& draft : drafts)
            print((arguments.dryRun ? "Would write " : "Wrote ") + shortened(draft.file.id()),
                  Stream::Messages);
        if (drafts.isEmpty())
            print("Nothing has to change.", Stream::Messages);
        print(preview.resolution.problems, Stream::Messages);
    }
    return preview.resolution.solvable() ? Exit::Success : Exit::Failure;
}

} // namespace

Outcome fix(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const Proposal proposal = Author(snapshot, {}).mend(filtered(files, &RecipeFile::isOnDisk));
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

Outcome bump(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const Author author = CAIRN_TRY(authorFor(arguments, snapshot));
    return carryOut(arguments, author, author.bump({files, arguments.toolchain}));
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
