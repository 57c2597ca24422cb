#pragma once

#include "core/model/source.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Where one version of a package comes from.
struct VersionSource {
    std::optional<Source> source; ///< A package with no code has none.
    /// Those of `git`, `list_url`, `pypi` and `cran` that the package's class has.
    QMap<QString, QString> attributes;

    /// The version need not be declared. Nothing is solved, so the package's `url_for_version` sees
    /// default variants and no dependencies. The site's mirrors are left out.
    static Result<VersionSource> of(const Package& package, const Version& version,
                                    PackageLoader& loader);
};

} // namespace cairn::spack
