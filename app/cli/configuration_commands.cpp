// The commands that show Spack's settings, and get the remote files that they name.
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/includes.h"

namespace cairn::cli {
namespace {

Result<StackConfiguration> configurationFor(const Arguments& arguments, const QStringList& stack) {
    const auto [snapshot, files] = CAIRN_TRY(findTargets(arguments, stack));
    return configurationOf(files.isEmpty() ? std::nullopt : std::optional(files.first()), snapshot);
}

QJsonObject settingAsJson(const EffectiveSetting& setting) {
    return {{"key", setting.key},
            {"value", setting.value},
            {"file", setting.location.file},
            {"line", setting.location.line},
            {"treatment", setting.treatment},
            {"group", setting.group}};
}

QStringList settingAsRow(const EffectiveSetting& setting) {
    const Location& place = setting.location;
    const QString group = setting.group.isEmpty() ? QString() : '[' + setting.group + "] ";
    return {place.file.isEmpty() ? "default" : compose("%1:%2", shortened(place.file), place.line),
            setting.treatment, group + setting.key + ": " + setting.value};
}

} // namespace

Outcome showSettings(const Arguments& arguments) {
    const StackConfiguration found = CAIRN_TRY(configurationFor(arguments, arguments.operands));
    const QList<EffectiveSetting> shown =
        filtered(found.settings, [&](const EffectiveSetting& setting) {
            return arguments.withDefaults || !setting.location.file.isEmpty();
        });
    if (arguments.json) {
        printJson(
            {{"settings", jsonArray(shown, settingAsJson)}, {"problems", toJson(found.problems)}});
    } else {
        printTable(mapped(shown, settingAsRow));
        print(found.problems, Stream::Messages);
    }
    return firstError(found.problems) ? Exit::Failure : Exit::Success;
}

/// What has been fetched may include more, so the settings are read again after each round.
Outcome fetchIncludes(const Arguments& arguments) {
    QList<IncludeFetch> done;
    for (qsizetype before = -1; before != done.size();) {
        before = done.size();
        const StackConfiguration found = CAIRN_TRY(configurationFor(arguments, arguments.operands));
        for (const IncludeFetch& remote : found.remotes) {
            if (done.contains(remote))
                continue;
            done.append(remote);
            if (!isFetchedForGood(remote)) {
                print("Fetching " + withoutSecret(remote.url), Stream::Messages);
                CAIRN_TRY(fetchInclude(remote, transferInTerminal()));
            }
        }
    }
    const auto asRow = [](const IncludeFetch& remote) {
        return QStringList{withoutSecret(remote.url), keptCopyOf(remote)};
    };
    const auto asJson = [](const IncludeFetch& remote) {
        return QJsonObject{{"url", withoutSecret(remote.url)}, {"path", keptCopyOf(remote)}};
    };
    if (arguments.json)
        printJson({{"includes", jsonArray(done, asJson)}});
    else if (done.isEmpty())
        print("The settings name no URL and no git repository.", Stream::Messages);
    else
        printTable(mapped(done, asRow));
    return Exit::Success;
}

Outcome addIncludes(const Arguments& arguments) {
    QJsonArray kept;
    for (const QString& path : arguments.operands) {
        const QString sha256 = CAIRN_TRY(keepSavedCopy(path));
        kept.append(QJsonObject{{"file", path}, {"sha256", sha256}});
        if (!arguments.json)
            print(sha256 + "  " + path);
    }
    if (arguments.json)
        printJson({{"includes", kept}});
    return Exit::Success;
}

} // namespace cairn::cli
