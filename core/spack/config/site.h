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

/// An item of an external's `dependencies:`. It names another external, by `id` or by `spec`.
struct ExternalDependency {
    QString id;
    SharedSpec spec; ///< Null if the other external is named by its id.
    Uses uses;       ///< No flag is set if `deptypes` is not given.
    QStringList virtuals;
    Location location;
};

/// Software that the host already has.
struct External {
    Spec spec; ///< The spec names exactly one version.
    QString prefix;
    Location location;
    QStringList modules;
    QJsonObject attributes; ///< Its `extra_attributes`.
    QString id;
    QList<ExternalDependency> dependencies;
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
    QJsonObject attributes; ///< Its `package_attributes`.
};

/// A place that has concrete specs. A spec counts if it satisfies any spec of `include`, or that
/// list is empty, and satisfies no spec of `exclude`.
struct ReuseSource {
    enum class Type { Local, BuildCache, External, Environment };

    Type type = Type::Local;
    QString path; ///< The folder of an environment, absolute.
    QList<SharedSpec> include;
    QList<SharedSpec> exclude;
    Location location;
};

/// `concretizer:reuse`
struct Reuse {
    bool roots = true;
    bool dependencies = true;
    /// With no source of the type External, every external may be used.
    QList<ReuseSource> from{{ReuseSource::Type::Local}, {ReuseSource::Type::BuildCache}};
    Location location; ///< It has no file if the setting is at its default.
};

/// `concretizer:compiler_mixing`
struct CompilerMixing {
    bool isAllowed = true;
    QStringList packages; ///< These may mix compilers even if others may not.
    Location location;
};

/// `concretizer:targets`
struct TargetPolicy {
    bool isGenericOnly = false; ///< The granularity is `generic`.
    bool isHostCompatible = true;
};

/// An install tree that the configuration names: Spack's own, or an upstream.
struct InstallTree {
    QString name; ///< Only an upstream has a name.
    QString root; ///< Absolute.
    Location location;
};

/// A mirror that may hold binaries.
struct BuildCache {
    QString name;
    QString url; ///< Where to fetch from. A folder is given as its absolute path.
    QString pushUrl;
    bool isSigned = true;
    bool autopush = false;
    Location location;
};

/// A setting that only Spack's own installer can honour.
struct InstallerSetting {
    QString setting; ///< Its path, such as "view" or "config:install_tree:projections".
    Location location;
    /// Error if a build without it gives other software, and Warning if an extra is absent.
    Severity severity = Severity::Warning;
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
    Reuse reuse;
    CompilerMixing compilerMixing;
    TargetPolicy targetPolicy;
    /// For each operating system, the others whose binaries run on it.
    QHash<QString, QStringList> compatibleSystems;
    enum class Duplicates { None, Minimal, Full } duplicates = Duplicates::Minimal;
    std::optional<InstallTree> installTree; ///< `config:install_tree:root`, if it is set.
    QList<InstallTree> upstreams;
    QList<BuildCache> buildCaches;
    QList<InstallerSetting> needsSpack;
    QJsonObject installing;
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

    /// The settings that affect installing, by section, with variables expanded and paths absolute.
    /// Spack's own defaults are not among them.
    QJsonObject installSettings() const { return installing; }

    /// Writes sections as block YAML for Spack to read, each line after `indent` spaces. A
    /// QJsonObject sorts its keys, but their order matters to Spack, as in `projections`. So keys
    /// that the configuration has get back their order, and their `::`.
    QByteArray toYaml(const QJsonObject& sections, int indent) const;

    /// Each of the three settings is the package's own, or else that of `all`.
    Access permissionsOf(const QString& name) const;

    const PackageSettings& operator[](const QString& name) const;
};

/// Parses the spec in a YAML scalar. A syntax error gets its location in the file.
Result<Spec> specIn(const YamlFile& file, const YamlNode& node);

/// The value of `key`, or of `key:`, which is how YAML reads Spack's overriding `key::`.
const YamlNode& sectionOf(const YamlNode& mapping, const char* key);

} // namespace cairn::spack
