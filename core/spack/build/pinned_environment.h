#pragma once

#include "core/spack/build/solved_stack.h"

namespace cairn::spack {

/// A spack.yaml that leaves Spack no choice: it has each root, version, variant, provider and
/// external, and each setting that affects installing. It has no password.
QByteArray pinnedEnvironment(const SolvedStack& stack);

/// The spack.yaml that goes with the graph's spack.lock. Its specs are the user's own, as in the
/// lock, so Spack has nothing to solve. `settings` takes the place of the stack's install settings.
QByteArray lockedEnvironment(const SolvedStack& stack, const QJsonObject& settings);

} // namespace cairn::spack
