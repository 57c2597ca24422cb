#include "core/model/fixes.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {

Fix settingFix(const QString& title, const HostSettings& host, const QString& key,
               const QString& value, const QString& question) {
    const bool isList = findBy(HostField::all(), &HostField::key, key)->isList();
    // A host that was given by its address has to be given a name before it can have settings.
    const QString name = host.name.startsWith(u"ssh://")
                             ? "cluster " + shellQuoted("ssh=" + host.transport.ssh)
                             : shellQuoted(host.name);
    return {.title = title,
            .action = SettingChange{host.name, key, value, question},
            .command = compose("cairn host add %1 %2%3%4", name, key, isList ? "+=" : "=",
                               value.isEmpty() ? QString() : shellQuoted(value))};
}

Fix toolFix(const QString& title, const QString& tool) {
    return {.title = title, .action = ToolAddition{tool}, .command = "cairn tool add " + tool};
}

Fix manualFix(const QString& title, const QString& command) {
    return {.title = title, .action = ManualCommand(), .command = command};
}

QList<Fix> packageFixes(const QStringList& choices, const QString& packageManager) {
    if (packageManager.isEmpty() || choices.isEmpty())
        return {};
    // Recipes list one name for each family of systems. Debian's end in -dev, the others' in
    // -devel.
    const QString ending = packageManager == u"apt-get" ? "-dev" : "-devel";
    const QString package = filtered(choices, [&](const QString& name) {
                                return name.endsWith(ending);
                            }).value(0, choices.first());
    if (package.startsWith('-'))
        return {}; // It would be taken for an option.
    return {manualFix(compose("Install %1…", package),
                      compose("sudo %1 install %2", packageManager, shellQuoted(package)))};
}

} // namespace cairn
