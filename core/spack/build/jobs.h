#pragma once

#include "core/model/analysis.h"
#include "core/spack/build/solved_stack.h"

namespace cairn::spack {

/// Chooses one builder for the whole stack, and makes its jobs. Cairn's own builder is used unless
/// the host asks for Spack, or the stack needs something that only Spack does. With no Spack at
/// hand, Cairn's builder names what it leaves out.
Result<Work> workFor(const SolvedStack& stack, const HostSettings& host, Job::Extent extent,
                     HostAgent& agent, PackageLoader& loader);

/// True if the settings hand every graph of this environment to Spack.
Result<bool> isBuiltBySpack(const Environment& environment, const HostSettings& host,
                            HostAgent& agent, const HostFacts& facts);

} // namespace cairn::spack
