#include "core/spack/config/repositories_in_view.h"

#include "core/base/lists.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/repositories.h"

namespace cairn::spack {
namespace {

/// Returns the folder of a package's repository, as an entry of `repos:` would name it.
ConfigNode entryForRepositoryOf(const RecipeFile& package) {
    return {.kind = ConfigNode::Kind::Scalar,
            .key = "(own)",
            .text = "../..",
            .origin = std::make_shared<const ConfigFile>(package, TextMap(QByteArray()))};
}

} // namespace

void useRepositoriesFor(const RecipeFile& file, PackageLoader& loader) {
    const HostContext host(loader);
    Scopes scopes = Scopes::of(filtered(QList{file}, isEnvironmentFile), host);
    ConfigNode repos = scopes.merged["repos"];
    const auto holdsIt = [&](const PackageRepo& repo) { return !repo.packageIn(file).isEmpty(); };
    if (isPackageFile(file) && std::ranges::none_of(loader.listedRepos(), holdsIt)) {
        repos.items.prepend(entryForRepositoryOf(file));
        repos.origin = repos.items.first().origin;
    }
    useRepositories(repos, host, scopes.remotes);
}

} // namespace cairn::spack
