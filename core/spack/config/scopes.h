#pragma once

#include "core/model/stack_configuration.h"
#include "core/spack/config/host_context.h"

namespace cairn::spack {

/// A spack.lock whose graph is part of a stack.
struct IncludedLock {
    RecipeFile file;
    Location location;
};

/// The configuration scopes that hold for some stacks, with all that they include.
struct Scopes {
    QList<ConfigNode> stacks; ///< What each stack has below `spack:`, checked.
    ConfigNode merged;        ///< All scopes over Spack's defaults. It has no specs or includes.
    QList<IncludedLock> locks;
    QList<IncludeFetch> remotes;
    Problems problems;

    /// Below the stacks lies the host's packages file. A host with no packages file gets Spack's
    /// own scopes instead. A later stack lies over an earlier stack.
    static Scopes of(const QList<RecipeFile>& stackFiles, const HostContext& host);
};

/// The parsed file, and its `spack:` mapping.
Result<YamlFile> parseEnvironment(const RecipeFile& stack, const Context& context);
const YamlNode& bodyOf(const YamlFile& environment);

} // namespace cairn::spack
