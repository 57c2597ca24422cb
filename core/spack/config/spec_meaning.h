#pragma once

#include "core/spack/spec/spec.h"

#include <functional>

/// Operations on specs that are not concrete. They go by what a spec means, and not by its text.
namespace cairn::spack {

/// The spec that has the constraints of both. Fails, with no location, if they contradict.
Result<Spec> constrained(Spec spec, const Spec& more);

/// Tells whether a package is a provider of a virtual.
using ProviderTest = std::function<bool(const QString& package, const QString& virtualName)>;

/// True if every graph that satisfies `spec` also satisfies `pattern`.
bool implies(const Spec& spec, const Spec& pattern, const ProviderTest& provides);

} // namespace cairn::spack
