#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/hosts.h"

#include <QLocale>

namespace cairn::cli {
namespace {

QString remarksOn(const InstalledModule& install) {
    QStringList words;
    if (!install.isWanted)
        words += install.isUnused ? "unused" : "dependency";
    if (install.isDefault)
        words += "default";
    if (install.isHidden)
        words += "hidden";
    if (install.deprecation)
        words += "deprecated";
    return words.join(", ");
}

} // namespace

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
                           {"hash", m.hash},
                           {"wanted", m.isWanted},
                           {"unused", m.isUnused},
                           {"default", m.isDefault},
                           {"hidden", m.isHidden},
                           {"deprecation", m.deprecation ? *m.deprecation : QJsonValue()}};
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
                           remarksOn(m),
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

Outcome restore(const Arguments& arguments) {
    CAIRN_TRY(restoreInstalls(*CAIRN_TRY(openOneHost(arguments)), arguments.operands));
    for (const QString& module : arguments.operands) {
        if (arguments.json)
            printJson({{"restored", module}});
        else
            print(compose("Restored %1.", module), Stream::Messages);
    }
    return Exit::Success;
}

} // namespace cairn::cli
