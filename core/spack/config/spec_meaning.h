#pragma once

#include "core/spack/spec/spec.h"

/// Operations on specs that are not concrete. They go by what a spec means, and not by its text.
namespace cairn::spack {

/// The spec that has the constraints of both. Fails, with no location, if they contradict.
Result<Spec> constrained(Spec spec, const Spec& more);

/// Tells whether a spec satisfies a pattern, as Spack does for the `exclude` of a matrix. No
/// package is read, so a virtual is satisfied only by an edge that names the virtual.
bool implies(const Spec& spec, const Spec& pattern);

} // namespace cairn::spack
