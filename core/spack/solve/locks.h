#pragma once

#include "core/spack/config/environment.h"
#include "core/spack/solve/reusable_nodes.h"

namespace cairn::spack {

/// The name of the group that holds the roots of included locks.
inline const QString includedGroup = "(included)";

/// A LockedEnvironment is an environment with its locks applied, ready to be solved.
struct LockedEnvironment {
    Environment environment;
    Offer offer;

    /// Adds the roots of included locks as a group. Holds each root that the spack.lock beside a
    /// stack has, unless the root has changed or the stack now chooses against its graph. Gives a
    /// spec that is only a hash the name of its node.
    static LockedEnvironment of(const QList<RecipeFile>& targets, PackageLoader& loader);

    /// The roots of a spack.lock, with the settings of the spack.yaml beside it if there is one.
    static Result<LockedEnvironment> ofLock(const RecipeFile& lock, PackageLoader& loader);
};

} // namespace cairn::spack
