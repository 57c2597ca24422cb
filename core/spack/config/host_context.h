#pragma once

#include "core/spack/config/config_tree.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// HostContext gives the settings their meaning on one host. It expands the variables in paths,
/// and evaluates `when:` conditions.
class HostContext {
public:
    /// Which variables to expand.
    enum class Variables {
        All,     ///< Spack's own variables, those of Cairn's environment, and a leading `~`.
        OfStack, ///< Only `$env`. The Spack on the host knows the others better.
    };

    explicit HostContext(PackageLoader& loader) : m_loader(loader) {}

    PackageLoader& loader() const { return m_loader; }

    /// A variable that has no value stays as it is written.
    QString expanded(const ConfigNode& value, Variables variables = Variables::All) const;

    /// Expands a path, and takes a relative path from the folder of the file that has it. A URL
    /// stays as it is, and so does a path that still starts with a variable.
    QString pathIn(const ConfigNode& value, Variables variables = Variables::All) const;

    /// The file or folder that a path names. If the settings are read at a git revision, a path
    /// inside that repository is read at the same revision. A variable with no value is an error.
    Result<RecipeFile> fileIn(const ConfigNode& value) const;

    /// Evaluates the `when:` of a mapping. A mapping with no condition applies.
    Result<bool> applies(const ConfigNode& item) const;

private:
    std::optional<QString> valueOf(const QString& variable) const;
    QString target() const;

    PackageLoader& m_loader;
};

/// True for `SCHEME://…`, unless the scheme is `file`.
bool isRemoteUrl(const QString& text);

/// Where a file is on disk, or would be if its revision were checked out.
QString diskPathOf(const RecipeFile& file);

RecipeFile fileBelow(const RecipeFile& folder, const QString& name);

} // namespace cairn::spack
