#include "core/spack/build/jobs.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/build/locations.h"
#include "core/spack/build/native_jobs.h"
#include "core/spack/build/spack_jobs.h"

namespace cairn::spack {
namespace {

/// The settings of the stack and of the host that Cairn's builder cannot honour.
QList<InstallerSetting> settingsForSpack(const Environment& environment, const HostSettings& host) {
    QList<InstallerSetting> settings = environment.site.needsSpack;
    if (!host.spack.tests.isEmpty())
        settings.append({"package_tests", {}, Severity::Error});
    const auto isOfStack = [&](const QString& mirror) {
        return findBy(environment.site.buildCaches, &BuildCache::name, mirror) != nullptr;
    };
    if (std::ranges::any_of(host.spack.pushTo, isOfStack))
        settings.append({"push_to", {}, Severity::Warning});
    return settings;
}

bool asksForSpack(const HostSettings& host) {
    return !host.spack.command.isEmpty() && host.spack.command != u"none";
}

/// Why the settings call for Spack, if they do.
QString reasonInSettings(const QList<InstallerSetting>& settings, const HostSettings& host) {
    if (asksForSpack(host))
        return "The host is set to use Spack.";
    if (host.scheduler.delegateAll)
        return "The host delegates every build.";
    if (settings.isEmpty())
        return {};
    return compose("Only Spack can honour %1.",
                   mapped(settings, &InstallerSetting::setting).join(", "));
}

/// Why the work of Cairn's own builder calls for Spack, if it does.
QString reasonInWork(const Work& native) {
    if (findBy(native.hostProblems, &Problem::code, u"spack-store"))
        return "Only Spack writes to its store.";
    for (const Job& job : native.jobs) {
        const auto isBeyondCairn = [](const Problem& problem) {
            return problem.code == u"unsupported" || problem.code == u"evaluation";
        };
        if (std::ranges::any_of(job.refusals, isBeyondCairn))
            return compose("Cairn's own builder cannot build %1.", job.module.name);
    }
    return native.inCaches.isEmpty() ? QString() : "Only Spack installs from a build cache.";
}

void nameOmissions(Work& work, const QList<InstallerSetting>& settings, const HostSpack& spack) {
    const Problem& fault = *spack.fault;
    for (const InstallerSetting& one : settings) {
        const bool isExtra = one.severity != Severity::Error;
        (isExtra ? work.problems : work.hostProblems)
            .append({isExtra ? "unused-setting" : "unsupported-setting",
                     compose(isExtra ? "Cairn's own builder leaves out %1: only Spack honours that "
                                       "setting. %2"
                                     : "Cairn's own builder cannot honour %1: only Spack can. %2",
                             one.setting, fault.message),
                     one.location, one.severity, fault.fixes});
    }
    if (settings.isEmpty() && !spack.isAbsent) {
        work.problems.append(fault);
        work.problems.last().severity = Severity::Warning;
    }
}

} // namespace

Result<Work> workFor(const SolvedStack& stack, const HostSettings& host, Job::Extent extent,
                     HostAgent& agent, PackageLoader& loader) {
    const Site& site = stack.environment.site;
    const Stores stores = CAIRN_TRY(readStores(site, host, agent, loader.context()));
    const QList<InstallerSetting> settings = settingsForSpack(stack.environment, host);
    QString reason = reasonInSettings(settings, host);
    std::optional<Work> native;
    if (reason.isEmpty()) {
        native = CAIRN_TRY(nativeWork(stack.graph, host, extent, agent, loader, stores));
        reason = reasonInWork(*native);
    }
    if (!reason.isEmpty()) {
        const HostSpack spack = CAIRN_TRY(HostSpack::on(host, loader.context().host, agent));
        if (asksForSpack(host) || !spack.fault)
            return spackWork({stack, host, spack, stores, reason}, extent, agent, loader);
        if (!native)
            native = CAIRN_TRY(nativeWork(stack.graph, host, extent, agent, loader, stores));
        nameOmissions(*native, settings, spack);
    }
    native->problems += unadoptedInstallTree(site, installRootOf(host), host);
    return *native;
}

Result<bool> isBuiltBySpack(const Environment& environment, const HostSettings& host,
                            HostAgent& agent, const HostFacts& facts) {
    if (reasonInSettings(settingsForSpack(environment, host), host).isEmpty())
        return false;
    return asksForSpack(host) || !CAIRN_TRY(HostSpack::on(host, facts, agent)).fault;
}

} // namespace cairn::spack
