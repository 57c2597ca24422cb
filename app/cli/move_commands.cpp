// The commands that move versions throughout a stack: bump and upgrade.
#include "app/cli/authoring_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/version_changes.h"
#include "core/host/transfer.h"
#include "core/workspace/queries/moves.h"

namespace cairn::cli {
namespace {

VersionChoices versionsIn(const QStringList& words) {
    VersionChoices versions;
    for (const QString& word : words)
        versions[word.section('=', 0, 0)] = word.section('=', 1);
    return versions;
}

/// The host is opened only if a checksum is needed.
DigestLookup digestsFor(const Arguments& arguments, const Snapshot& snapshot) {
    auto host = std::make_shared<std::shared_ptr<Host>>();
    return [&arguments, snapshot, host](const Source& source) -> Result<QString> {
        if (!*host)
            *host = CAIRN_TRY(openHosts(arguments, snapshot)).first();
        return digestOf(source, (*host)->here(), host->get());
    };
}

QString nameOf(VersionChange::Recipe recipe) {
    const QStringList names{"existing", "derived", "left out"};
    return names[std::to_underlying(recipe)];
}

QJsonObject versionToJson(const VersionChange& change) {
    return {{"name", change.software}, {"from", change.from},
            {"to", change.to},         {"recipe", nameOf(change.recipe)},
            {"entry", change.isEntry}, {"choices", jsonArray(change.choices)}};
}

void printVersions(const QList<VersionChange>& versions) {
    QList<QStringList> rows{{"software", "from", "to", "recipe", "role"}};
    for (const VersionChange& change : versions)
        rows.append({change.software, change.from, change.to, nameOf(change.recipe),
                     change.isEntry ? "entry" : "dependency"});
    if (!versions.isEmpty())
        printTable(rows);
}

} // namespace

Outcome bumpToolchain(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const ToolchainChange change{files, arguments.toolchain, std::nullopt,
                                 versionsIn(arguments.versions), arguments.leftOut};
    if (const QString key = change.versions.key({}); !key.isEmpty())
        return failure("usage", compose("--use needs a version, as in %1=1.0.", key));
    const Author author = CAIRN_TRY(authorFor(arguments, snapshot));
    const Preview preview = CAIRN_TRY(author.preview(
        CAIRN_TRY(moveToToolchain(author, change, digestsFor(arguments, snapshot)))));
    const QList<VersionChange>& versions = preview.proposal.versions;
    const Exit exit =
        CAIRN_TRY(carryOut(arguments, preview, {{"versions", jsonArray(versions, versionToJson)}}));
    if (!arguments.json)
        printVersions(versions);
    return exit;
}

Outcome upgrade(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands.first(1)));
    // An upgrade that only edits the stack needs no place for recipes.
    const Author author = authorFor(arguments, snapshot).value_or(Author(snapshot, {}));
    Result<Proposal> proposal =
        upgradeSoftware(author, files.first(), versionsIn(arguments.operands.mid(1)),
                        digestsFor(arguments, snapshot));
    if (!proposal && proposal.error().code == u"no-site")
        return std::unexpected(destinationFor(arguments).error());
    const Preview preview = CAIRN_TRY(author.preview(CAIRN_TRY(proposal)));
    const QStringList rebuilds =
        mapped(rebuildsBetween(author.snapshot().resolve(files).graph, preview.resolution.graph,
                               preview.proposal.drafts),
               &Node::module);
    QJsonObject builds;
    QStringList costs;
    for (const auto& host : CAIRN_TRY(openHosts(arguments, snapshot))) {
        const Result<qsizetype> count = countBuildsOn(*host, preview);
        builds[host->configured().name] = count ? QJsonValue(*count) : QJsonValue();
        costs.append(count ? compose("%1 on %2", counted(*count, "build"), host->configured().name)
                           : "no answer from " + host->configured().name);
    }
    const QList<VersionChange>& versions = preview.proposal.versions;
    const Exit exit = CAIRN_TRY(carryOut(arguments, preview,
                                         {{"versions", jsonArray(versions, versionToJson)},
                                          {"rebuilds", jsonArray(rebuilds)},
                                          {"builds", builds}}));
    if (!arguments.json && !preview.proposal.drafts.isEmpty()) {
        printVersions(versions);
        for (const QString& module : rebuilds)
            print("rebuild " + module);
        print(compose("It leaves %1.", costs.join(", ")));
    }
    return exit;
}

} // namespace cairn::cli
