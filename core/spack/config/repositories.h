#pragma once

#include "core/model/stack_configuration.h"
#include "core/spack/config/host_context.h"

namespace cairn::spack {

/// The git repository that a mapping names with `git`, and `commit`, `tag` or `branch`.
IncludeFetch repositoryIn(const ConfigNode& entry, const HostContext& host);

/// Says that a remote file or repository is not here yet, with the fixes that get it.
Problem notFetched(const IncludeFetch& remote, const ConfigNode& entry);

/// Before Spack 1.0, `repos:` was a list of folders. This gives each folder of such a list its
/// namespace as a key, so that the scope can be merged with newer scopes.
ConfigNode withReposByName(ConfigNode scope, const HostContext& host);

/// Makes the host's loader take its packages from the repositories of `repos:`, in their order.
/// Cairn's other repositories come just before `builtin`, unless `repos::` has shut them out.
/// The git repositories among them are added to `remotes`.
Problems useRepositories(const ConfigNode& repos, const HostContext& host,
                         QList<IncludeFetch>& remotes);

} // namespace cairn::spack
