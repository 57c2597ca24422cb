// The command that says what is newer, and adds a release.
#include "app/cli/authoring_commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/updates.h"

namespace cairn::cli {
namespace {

QJsonValue textOrNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : text;
}

QJsonObject updateAsJson(const Update& update) {
    return {{"id", update.key()},
            {"name", update.name},
            {"version", update.version},
            {"entry", update.isEntry},
            {"extension_of", update.extension ? update.node.name : QJsonValue()},
            {"newer", jsonArray(update.newer)},
            {"held_by", toJson(update.heldBy)},
            {"release", update.release ? update.release->version : QJsonValue()},
            {"asked", textOrNull(update.asked)},
            {"fault", textOrNull(update.fault)}};
}

QString noteAsText(const Note& note) {
    const Location& place = note.location;
    if (place.file.isEmpty())
        return note.message;
    const QString line = place.line > 0 ? compose(":%1", place.line) : QString();
    return compose("%1%2: %3", shortened(place.file), line, note.message);
}

void printUpdates(const QList<Update>& updates, bool online) {
    if (updates.isEmpty())
        return print(online ? "Nothing is newer." : "The repositories have nothing newer.",
                     Stream::Messages);
    QList<QStringList> rows{{"software", "version", "newer", "released", "note"}};
    for (const Update& update : updates) {
        QStringList notes = mapped(update.heldBy, noteAsText);
        if (!update.fault.isEmpty())
            notes.append(update.fault);
        rows.append({update.extension ? update.node.name + '/' + update.name : update.name,
                     update.version, update.newer.value(0, "-"),
                     update.release ? update.release->version : "-", notes.value(0)});
        for (const QString& note : notes.mid(1))
            rows.append({{}, {}, {}, {}, note});
    }
    if (!online) {
        for (QStringList& row : rows)
            row.removeAt(3);
    }
    printTable(rows);
}

Result<Update> updateToAdd(const QString& name, const QList<Update>& updates) {
    const QList<Update> named = filtered(
        updates, [&](const Update& update) { return update.name == name || update.key() == name; });
    const QList<Update> released =
        filtered(named, [](const Update& update) { return update.release.has_value(); });
    if (released.size() == 1)
        return released.first();
    if (released.size() > 1)
        return failure("usage", compose("The graph has %1 more than once. Name one of %2.", name,
                                        mapped(released, &Update::key).join(", ")));
    if (!named.isEmpty() && !named.first().fault.isEmpty())
        return failure("unreachable", named.first().fault);
    return failure("bad-value",
                   compose("No release of %1 is newer than what the repositories have.", name));
}

Outcome addNewest(const Arguments& arguments, const Targets& targets, const Update& update,
                  Host& here) {
    // A change in place needs no folder for new recipes. A new recipe asks for one itself.
    const Author author =
        authorFor(arguments, targets.snapshot).value_or(Author(targets.snapshot, {}));
    return carryOut(arguments, author, addRelease(author, update, targets.files, here));
}

} // namespace

Outcome updates(const Arguments& arguments) {
    const Targets targets = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const SharedAnalysis analysis = targets.snapshot.analyse(targets.files);
    const auto host = CAIRN_TRY(openOneHost(arguments, targets.snapshot));
    ReleaseLists online;
    if (arguments.online) {
        const auto progress = [](const ReleaseLists&, int done, int total) {
            print(compose("Asking online: %1 of %2 done", done, total), Stream::Messages);
        };
        online = CAIRN_TRY(UpdateSearch(targets.snapshot, analysis)
                               .askOnline({host->here(), CAIRN_TRY(Configuration::load()).indexes(),
                                           arguments.add, progress}));
    }
    if (!arguments.add.isEmpty() && online.isEmpty())
        return failure("no-such-node",
                       compose("The graph has no %1 with a source to ask.", arguments.add));
    const QList<Update> found = UpdateSearch(targets.snapshot, analysis, online).all();
    if (!arguments.add.isEmpty())
        return addNewest(arguments, targets, CAIRN_TRY(updateToAdd(arguments.add, found)),
                         host->here());

    const Problems errors =
        filtered(analysis->resolution().withoutEdits().problems,
                 [](const Problem& problem) { return problem.severity == Severity::Error; });
    if (arguments.json) {
        printJson({{"updates", jsonArray(found, updateAsJson)}, {"problems", toJson(errors)}});
    } else {
        if (errors.isEmpty() || !found.isEmpty())
            printUpdates(found, arguments.online);
        print(errors, Stream::Messages);
    }
    return errors.isEmpty() ? Exit::Success : Exit::Failure;
}

Outcome indexes(const Arguments& arguments) {
    const auto change = [&](Configuration configuration) -> Result<Configuration> {
        for (const QString& setting : arguments.operands) {
            if (!setting.contains('='))
                return failure("usage", "Give pypi=URL or cran=URL.");
            configuration = CAIRN_TRY(
                configuration.withIndex(setting.section('=', 0, 0), setting.section('=', 1)));
        }
        return configuration;
    };
    QMap<QString, QString> urls =
        CAIRN_TRY(arguments.operands.isEmpty() ? Configuration::load()
                                               : Configuration::update(change))
            .indexes();
    for (QString& url : urls)
        url = withoutSecret(url);
    if (arguments.json)
        printJson({{"indexes", jsonObject(urls)}});
    else if (urls.isEmpty())
        print("None is set, so Cairn asks the servers that recipes download from.",
              Stream::Messages);
    else
        printTable(mapped(urls.keys(),
                          [&](const QString& name) { return QStringList{name, urls[name]}; }));
    return Exit::Success;
}

} // namespace cairn::cli
