#pragma once

#include "core/spack/build/host_spack.h"
#include "core/spack/build/solved_stack.h"
#include "core/spack/build/stores.h"

namespace cairn::spack {

/// A stack that goes to Spack as a whole, because a store has one writer.
struct HandOver {
    const SolvedStack& stack;
    const HostSettings& host;
    const HostSpack& spack;
    const Stores& stores;
    QString reason; ///< One sentence for the plan.
};

/// Makes one job for each node that Spack has to install, and a last job for views, modules and
/// pushes. The run carries a spack.lock and the graph's packages, so Spack solves nothing.
Result<Work> spackWork(const HandOver& handOver, Job::Extent extent, HostAgent& agent,
                       PackageLoader& loader);

} // namespace cairn::spack
