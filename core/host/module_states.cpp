#include "core/host/module_states.h"

#include "core/base/json.h"
#include "core/host/installs.h"

namespace cairn {

Result<ChangedModules> changeModules(Host& host, const QStringList& modules, ModuleChange change,
                                     const QString& message) {
    using enum ModuleChange;
    static const QMap<ModuleChange, QString> actions{
        {Default, "default"}, {UndoDefault, "undefault"}, {Hide, "hide"},
        {Unhide, "unhide"},   {Deprecate, "deprecate"},   {UndoDeprecation, "undeprecate"}};
    const QJsonObject arguments{{"modules", jsonArray(modules)},
                                {"action", actions[change]},
                                {"message", message},
                                {"afterwards", host.configured().tree.afterInstall},
                                {"spack", host.configured().spack.command}};
    const QJsonObject answer = CAIRN_TRY(askOfTree(host, "change_modules", arguments));
    return ChangedModules{answer["entry"].toString(), answer["remark"].toString()};
}

} // namespace cairn
