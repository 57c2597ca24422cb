// core/spack/config: reads Spack's configuration scopes and environment files, and edits the specs
// in them. Scopes are applied from the lowest precedence to the highest, and a key that ends in
// `::` replaces what lower scopes have set. A bad setting is recorded as a problem at its line, and
// the other settings still apply. An edit to a spec is returned as text edits, which keep the rest
// of the file as the user wrote it.
#pragma once

#include "core/model/job.h"
#include "core/spack/package/package_loader.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {

/// Software that the host already has.
struct External {
    Spec spec; ///< The spec names exactly one version.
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
    std::optional<QList<Requirement>> required; ///< If absent, the requirements of `all` apply.
    QList<Requirement> preferred;
    QList<Conflict> conflicts;
    QList<Versions> versions;
    QList<Setting> variants;
    QHash<QString, QStringList> providers;
    QStringList targets;
    Access permissions;
};

/// The parts of Spack's configuration that affect a graph or the location of its sources.
struct Site {
    QHash<QString, PackageSettings> packages;
    /// The most nodes that a graph may have for each build tool. The default is 1.
    QHash<QString, int> copies;
    bool allowsDeprecated = false;
    /// `concretizer:reuse`. It matters only if the host prefers installed packages.
    bool allowsReuse = true;
    QStringList mirrors; ///< Folders and URLs.
    Problems problems;
    Problems obstacles; ///< Settings that are passed over, so that a build would be the wrong one.

    /// Reads the defaults, then the host's packages file. A host with no packages file gets Spack's
    /// own configuration scopes instead.
    static Site of(const Context& context);

    /// Applies one scope on top of the current settings. A scope is a file such as packages.yaml,
    /// or the body of a spack.yaml.
    void apply(const YamlFile& file, const YamlNode& scope);

    /// Applies a configuration file, or the configuration files of a folder, as a scope.
    void include(const RecipeFile& path, const Context& context);

    /// Each of the three settings is the package's own, or else that of `all`.
    Access permissionsOf(const QString& name) const;

    const PackageSettings& operator[](const QString& name) const;
};

/// Parses the spec in a YAML scalar. A syntax error gets its location in the file.
Result<Spec> specIn(const YamlFile& file, const YamlNode& node);

/// The value of `key`, or of `key:`, which is how YAML reads Spack's overriding `key::`.
const YamlNode& sectionOf(const YamlNode& mapping, const char* key);

} // namespace cairn::spack
