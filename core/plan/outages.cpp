#include "core/plan/outages.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace cairn {
namespace {

/// A sentence with %1 for the modules, or null. The runner's choose_stage() makes the same choice.
const char* outageOf(const Job& job, const Inventory& inventory) {
    const Install install = inventory.installs.value(job.id);
    if (job.as<StoreBuild>())
        return "Spack replaces an install in its place, so users cannot run %1 during the build.";
    if (!job.module.standsFor.isEmpty() || !install.tree.isEmpty())
        return nullptr;
    if (inventory.namespaces == Namespaces::None)
        return "The host allows no private mount namespace, so users cannot load %1 during the "
               "install. If eb or a Spack package does the build, that lasts for the whole build.";
    if (inventory.namespaces == Namespaces::Unprivileged && changesOwners(job))
        return "A recipe that runs chgrp, chown or sudo cannot be staged, so users cannot load %1 "
               "during the install. If eb does the build, that lasts for the whole build.";
    if (!install.canBeExchanged)
        return "The file system cannot exchange two folders in one step, so users cannot load %1 "
               "for the moment between two renames.";
    return nullptr;
}

} // namespace

bool changesOwners(const Job& job) {
    static const QRegularExpression command(R"((?m)^(?![ \t]*#).*\b(?:chgrp|chown|sudo) )");
    return std::ranges::any_of(job.files.keys(), [&](const QString& name) {
        return (name == u"build.sh" || name.endsWith(u".eb")) &&
               QString::fromUtf8(job.files[name]).contains(command);
    });
}

Problems outagesOf(const Plan& plan, const Inventory& inventory) {
    QMap<QByteArray, QStringList> modules;
    for (const PlannedJob& planned : plan.jobs) {
        if (const char* outage = planned.rebuild ? outageOf(planned.job, inventory) : nullptr)
            modules[outage].append(planned.job.module.name);
    }
    Problems problems;
    for (const auto& [outage, names] : modules.asKeyValueRange())
        problems.append(
            {"outage", compose(outage.constData(), names.join(", ")), {}, Severity::Warning});
    return problems;
}

} // namespace cairn
