#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/host/module_states.h"
#include "core/host/removal.h"

#include <QLocale>

namespace cairn::cli {
namespace {

QJsonObject jsonOfRemoval(const RemovedInstalls& removed, bool isDone) {
    const auto entry = [](const RemovedInstall& install) {
        return QJsonObject{{"module", install.module},
                           {"reason", install.reason},
                           {"size", install.size},
                           {"paths", jsonArray(install.paths)},
                           {"for_good", install.isForGood}};
    };
    QStringList paths;
    for (const RemovedInstall& install : removed.installs)
        paths += install.paths;
    return {{"paths", jsonArray(paths)},
            {"removed", isDone},
            {"installs", jsonArray(removed.installs, entry)},
            {"size", removed.size()},
            {"entry", removed.entry}};
}

/// Standard output has only the paths, so that a script can read them.
void printRemoval(const RemovedInstalls& removed) {
    for (const RemovedInstall& install : removed.installs) {
        print(compose("%1 (%2). %3", install.module,
                      QLocale::c().formattedDataSize(install.size, 1), install.reason),
              Stream::Messages);
        for (const QString& path : install.paths)
            print(path);
    }
}

QString outcomeOfRemoval(const RemovedInstalls& removed, bool isDone) {
    if (removed.installs.isEmpty())
        return "Nothing is unused.";
    QStringList sentences{
        compose(isDone ? "Removed %1." : "This would remove %1.", removed.summary())};
    if (!removed.entry.isEmpty() && removed.installs.size() == 1)
        sentences += compose("It is in the trash. `cairn restore %1` brings it back.",
                             removed.installs.first().module);
    else if (!removed.entry.isEmpty())
        sentences +=
            compose("`cairn rollback %1` brings back what is in the trash.", removed.entry);
    if (const qsizetype count = removed.countForGood())
        sentences += compose("Spack has no trash, so only a build brings back %1 of its store.",
                             counted(count, "install"));
    if (!removed.remark.isEmpty())
        sentences += removed.remark;
    return sentences.join(' ');
}

struct ModuleCommand {
    ModuleChange change;
    const char* outcome;
};

ModuleCommand moduleCommandOf(const Arguments& arguments) {
    using enum ModuleChange;
    if (arguments.command == u"module default")
        return arguments.undo ? ModuleCommand{UndoDefault, "not marked as the default"}
                              : ModuleCommand{Default, "the default"};
    if (arguments.command == u"module deprecate")
        return arguments.undo ? ModuleCommand{UndoDeprecation, "not deprecated"}
                              : ModuleCommand{Deprecate, "deprecated"};
    return arguments.command == u"module hide" ? ModuleCommand{Hide, "hidden"}
                                               : ModuleCommand{Unhide, "visible"};
}

} // namespace

Outcome uninstall(const Arguments& arguments) {
    if (arguments.operands.isEmpty() && arguments.generation.isEmpty() && !arguments.unused)
        return failure("usage", "Name the modules to uninstall, or give --unused or --generation.");
    const RemovalRequest request{arguments.operands, arguments.generation, arguments.dependents,
                                 arguments.unused, arguments.foreign};
    const Removal removal = arguments.dryRun ? Removal::Preview : Removal::ForReal;
    const RemovedInstalls removed =
        CAIRN_TRY(cairn::uninstall(*CAIRN_TRY(openOneHost(arguments)), request, removal));
    if (arguments.json)
        printJson(jsonOfRemoval(removed, !arguments.dryRun));
    else
        printRemoval(removed);
    print(outcomeOfRemoval(removed, !arguments.dryRun), Stream::Messages);
    return Exit::Success;
}

Outcome changeModule(const Arguments& arguments) {
    const auto [change, outcome] = moduleCommandOf(arguments);
    const ChangedModules changed = CAIRN_TRY(changeModules(
        *CAIRN_TRY(openOneHost(arguments)), arguments.operands, change, arguments.message));
    if (arguments.json) {
        printJson({{"modules", jsonArray(arguments.operands)},
                   {"changed", !changed.entry.isEmpty()},
                   {"entry", changed.entry}});
    } else {
        for (const QString& module : arguments.operands)
            print(compose("%1 is %2 %3.", module, changed.entry.isEmpty() ? "already" : "now",
                          outcome),
                  Stream::Messages);
    }
    if (!changed.remark.isEmpty())
        print(changed.remark, Stream::Messages);
    return Exit::Success;
}

} // namespace cairn::cli
