#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/hosts.h"

#include <QLocale>

namespace cairn::cli {

Outcome installed(const Arguments& arguments) {
    const Snapshot snapshot = CAIRN_TRY(openRepositories(arguments, Reading::ForNoHost));
    const QList<InstalledModule> modules =
        CAIRN_TRY(compareInstalled(*CAIRN_TRY(openOneHost(arguments, snapshot)), snapshot));
    const auto entry = [](const InstalledModule& m) {
        return QJsonObject{{"module", m.module},
                           {"by_cairn", m.byCairn},
                           {"in_trash", m.inTrash},
                           {"size", m.size},
                           {"time", m.time.toUTC().toString(Qt::ISODate)},
                           {"user", m.user},
                           {"commit", m.commit},
                           {"dependents", jsonArray(m.dependents)},
                           {"changed", jsonArray(m.changed)},
                           {"flaw", m.flaw},
                           {"trash_entry", m.trashEntry},
                           {"store", m.store},
                           {"hash", m.hash}};
    };
    const auto row = [](const InstalledModule& m) {
        const QString needed =
            m.dependents.isEmpty() ? QString() : counted(m.dependents.size(), "dependent");
        const QString tool = m.store.isEmpty() ? " (another tool)" : " (Spack)";
        return QStringList{m.module,
                           m.byCairn ? QLocale::c().formattedDataSize(m.size) : QString(),
                           m.time.toString("yyyy-MM-dd HH:mm"),
                           m.byCairn ? m.user : m.user + tool,
                           m.commit.left(10),
                           m.inTrash ? "in the trash as " + m.trashEntry : needed,
                           m.changed.isEmpty() ? "" : "changed since: " + m.changed.join(", "),
                           m.flaw};
    };
    if (arguments.json)
        printJson({{"installed", jsonArray(modules, entry)}});
    else
        printTable(mapped(modules, row));
    return Exit::Success;
}

Outcome showModule(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    const ModuleText file = CAIRN_TRY(readModuleFile(*host, arguments.operands.first()));
    if (arguments.json)
        printJson({{"path", file.path}, {"text", file.text}});
    else
        print(file.text.trimmed());
    return Exit::Success;
}

Outcome verify(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    QStringList modules = arguments.operands;
    if (modules.isEmpty()) {
        const QList<InstalledModule> installs = CAIRN_TRY(listInstalled(*host));
        for (const InstalledModule& module : installs) {
            if (module.byCairn && !module.inTrash)
                modules.append(module.module);
        }
    }
    QJsonArray results;
    bool passed = true;
    for (const QString& module : std::as_const(modules)) {
        const Result<Verification> verified = verifyInstall(*host, module);
        if (!verified && modules.size() > 1 && verified.error().code == u"host") {
            print({verified.error()}, Stream::Messages); // The others can still be verified.
            passed = false;
            continue;
        }
        const Verification found = CAIRN_TRY(verified);
        passed = passed && found.passed();
        QJsonObject result{{"module", module}};
        for (const auto& [kind, paths] : {std::pair{"missing", found.missing},
                                          {"changed", found.changed},
                                          {"added", found.added}}) {
            result[kind] = jsonArray(paths);
            if (arguments.json)
                continue;
            for (const QString& path : paths)
                print(compose("%1: %2: %3", module, kind, path));
        }
        results.append(result);
    }
    if (arguments.json)
        printJson({{"passed", passed}, {"modules", results}});
    else if (passed)
        print(compose("Nothing is changed or missing in %1.", counted(modules.size(), "install")),
              Stream::Messages);
    return passed ? Exit::Success : Exit::Failure;
}

Outcome uninstall(const Arguments& arguments) {
    const QString module = arguments.operands.first();
    const Removal removal = arguments.dryRun ? Removal::Preview : Removal::ForReal;
    const auto host = CAIRN_TRY(openOneHost(arguments));
    const QList<InstalledModule> before = CAIRN_TRY(listInstalled(*host));
    const InstalledModule* listed = findBy(before, &InstalledModule::module, module);
    const QStringList paths = CAIRN_TRY(cairn::uninstall(*host, module, removal));
    if (arguments.json)
        printJson({{"paths", jsonArray(paths)}, {"removed", !arguments.dryRun}});
    else
        print(paths.join('\n'));
    if (arguments.dryRun)
        return Exit::Success;
    print(listed && !listed->store.isEmpty()
              ? "Spack has removed it. Spack has no trash, so only a build brings it back."
              : compose("It is in the trash. `cairn restore %1` brings it back.", module),
          Stream::Messages);
    return Exit::Success;
}

Outcome restore(const Arguments& arguments) {
    CAIRN_TRY(restoreInstall(*CAIRN_TRY(openOneHost(arguments)), arguments.operands.first()));
    if (arguments.json)
        printJson({{"restored", arguments.operands.first()}});
    else
        print(compose("Restored %1.", arguments.operands.first()), Stream::Messages);
    return Exit::Success;
}

} // namespace cairn::cli
