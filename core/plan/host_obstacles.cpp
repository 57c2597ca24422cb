#include "core/plan/host_obstacles.h"

#include "core/base/text.h"
#include "core/model/fixes.h"

namespace cairn {

namespace {

Problem missingPackage(const QStringList& choices, const Job& job, const Inventory& inventory,
                       const HostSettings& host) {
    return {.code = "missing-system-package",
            .message = compose("%1 needs the system package %2. Install it on the host.",
                               job.module.name, choices.join(" or ")),
            .location = job.systemPackagesAt,
            .fixes = packageFixes(choices, inventory.packageManager) << settingFix(
                         "Skip system package checks", host, "eb_settings", "ignore-osdeps")};
}

Problem missingModule(const ExternalModule& module, const HostSettings& host) {
    return {
        .code = "missing-external-module",
        .message = compose("The host has no module %1. Correct its name, or put its folder on "
                           "MODULEPATH with a set-up line.",
                           module.name),
        .location = module.declaration,
        .fixes = {settingFix("Add a set-up line…", host, "set_up", "module use /opt/modulefiles",
                             compose("A line of shell that brings %1 into view:", module.name))}};
}

Problem missingModuleTool(const Inventory& inventory, const HostSettings& host) {
    // Red Hat's systems have Lmod only in EPEL.
    static const QHash<QString, QString> packages{{"apt-get", "lmod"}, {"zypper", "lua-lmod"}};
    const QString package = packages.value(inventory.packageManager, "environment-modules");
    return {.code = "no-module-tool",
            .message = "The host has neither Lmod nor Environment Modules. eb needs a module tool, "
                       "and so do modules that Cairn has not written.",
            .fixes = packageFixes({package}, inventory.packageManager) << settingFix(
                         "Add a set-up line…", host, "set_up", "source /opt/lmod/init/bash",
                         "A line of shell that sets up the site's module tool:")};
}

} // namespace

Problems obstaclesOnHost(const Job& job, const Inventory& inventory, const HostSettings& host) {
    Problems problems;
    const auto isThere = [&](const QString& name) {
        return inventory.systemPackages.contains(name);
    };
    for (const QStringList& choices : job.systemPackages) {
        if (std::ranges::none_of(choices, isThere))
            problems.append(missingPackage(choices, job, inventory, host));
    }
    // A wrapper, such as a container, may have modules that Cairn cannot see from outside.
    if (!host.transport.wrapper.isEmpty())
        return problems;
    for (const ExternalModule& module : job.externalModules) {
        if (inventory.missingModules.contains(module.name))
            problems.append(missingModule(module, host));
    }
    if (job.needsModuleTool && !inventory.hasModuleTool)
        problems.append(missingModuleTool(inventory, host));
    return problems;
}

} // namespace cairn
