#include "core/spack/build/jobs.h"

#include "core/base/text.h"
#include "core/spack/build/native_jobs.h"
#include "core/spack/build/pinned_environment.h"

namespace cairn::spack {
namespace {

Job handedOver(const SolvedGraph& graph, const HostSettings& host) {
    const QString script =
        compose("#!/usr/bin/env bash\nspack=(%1)\ncores=%2\n%3", host.spack.command,
                host.scheduler.cores, QString::fromUtf8(resource("spack/hand_over.sh")));
    return {.id = "spack-install",
            .software = "spack-install",
            .builder = "spack",
            .installFolder = host.tree.prefix + "/.cairn/spack",
            .files = {{"spack.yaml", pinnedEnvironment(graph)}, {"build.sh", script.toUtf8()}},
            .module = {.name = "spack install"},
            .build = StoreBuild()};
}

} // namespace

Result<Work> workFor(const SolvedGraph& graph, const HostSettings& host, HostAgent& agent,
                     PackageLoader& loader) {
    const Stores stores = CAIRN_TRY(readStores(graph.nodes.first().outcome->sitePackages.site(),
                                               host, agent, loader.context()));
    Work work = host.spack.command.isEmpty()
                    ? CAIRN_TRY(nativeWork(graph, host, agent, loader, stores))
                    : Work{.graph = graph.toGraph(), .jobs = {handedOver(graph, host)}};
    work.hostProblems =
        graph.nodes.first().outcome->sitePackages.site().obstacles + work.hostProblems;
    return work;
}

} // namespace cairn::spack
