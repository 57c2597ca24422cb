#pragma once

#include "core/spack/package/package_loader.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {

/// Software that the host already has.
struct External {
    Spec spec; ///< With one version.
    QString prefix;
    Location location;
    QStringList modules;
    QJsonObject attributes; ///< Its `extra_attributes`.
};

/// One entry of `packages:`, for a package, a virtual or `all`. Earlier items are preferred.
struct PackageSettings {
    QList<External> externals;
    std::optional<bool> buildable;
    Location buildableAt;
    std::optional<QList<Requirement>> required; ///< If there are none, those of `all` count.
    QList<Requirement> preferred;
    QList<Conflict> conflicts;
    QList<Versions> versions;
    QList<Setting> variants;
    QHash<QString, QStringList> providers;
    QStringList targets;
};

/// Spack's configuration, as far as it decides a graph or where its sources are.
struct Site {
    QHash<QString, PackageSettings> packages;
    QHash<QString, int> copies; ///< How often a graph may hold a build tool, if more than once.
    bool allowsDeprecated = false;
    bool reuses = true;  ///< It goes along with a host that prefers what is installed.
    QStringList mirrors; ///< Folders and URLs.
    Problems problems;

    /// The defaults, and over them the host's packages file or else Spack's own folders.
    static Site of(const Context& context);

    /// Lays one scope over what is there: a file such as packages.yaml, or the body of a
    /// spack.yaml.
    void apply(const YamlFile& file, const YamlNode& scope);

    /// Lays a file over it, or each file of a folder.
    void include(const RecipeFile& path, const Context& context);

    const PackageSettings& operator[](const QString& name) const;
};

/// The spec in a scalar. A syntax error is placed in the file.
Result<Spec> specIn(const YamlFile& file, const YamlNode& node);

/// The value of `key`, or of `key:`, which is how YAML reads Spack's overriding `key::`.
const YamlNode& sectionOf(const YamlNode& mapping, const char* key);

} // namespace cairn::spack
