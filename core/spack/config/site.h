// core/spack/config: reads Spack's configuration scopes and environment files, and edits the specs
// in them. Reading has three steps. Each scope is checked against resources/spack/settings.yaml.
// The scopes are merged into one tree by Spack's rules, and every value keeps its file and line.
// That tree is then interpreted once, as a Site. A bad setting is recorded as a problem at its
// line, and the other settings still apply. An edit to a spec is returned as text edits, which keep
// the rest of the file as the user wrote it.
#pragma once

#include "core/model/job.h"
#include "core/spack/config/host_context.h"
#include "core/spack/config/toolchains.h"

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
    Location versionsAt;
    Location targetsAt;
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
    QList<SharedSpec> include; ///< As for a ReuseSource.
    QList<SharedSpec> exclude;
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
    /// The most nodes that a graph may have for each build tool. The key "default" is for
    /// the tools that are not named, and is 1 if it is absent.
    QHash<QString, int> copies;
    bool allowsDeprecated = false;
    QStringList mirrors; ///< Folders and URLs.
    Reuse reuse;
    CompilerMixing compilerMixing;
    TargetPolicy targetPolicy;
    /// For each operating system, the others whose binaries run on it.
    QHash<QString, QStringList> compatibleSystems;
    std::optional<InstallTree> installTree; ///< `config:install_tree:root`, if it is set.
    QList<InstallTree> upstreams;
    QList<BuildCache> buildCaches;
    QList<InstallerSetting> needsSpack;
    bool ignoresLock = false; ///< `concretizer:force`
    Toolchains toolchains;
    ConfigNode settings; ///< The merged scopes that all of this was read from.
    Problems problems;

    /// Interprets the merged scopes.
    static Site of(const ConfigNode& merged, const HostContext& host);

    /// The settings that affect installing, by section, with variables expanded and paths absolute.
    /// Spack's own defaults are not among them. A path that only Spack uses, such as `build_stage`,
    /// keeps the variables that depend on the host.
    QJsonObject installSettings() const;

    /// Writes sections as block YAML for Spack to read, each line after `indent` spaces. A
    /// QJsonObject sorts its keys, but their order matters to Spack, as in `projections`. So keys
    /// that the configuration has get back their order, and their `::`.
    QByteArray toYaml(const QJsonObject& sections, int indent) const;

    /// Each of the three settings is the package's own, or else that of `all`.
    Access permissionsOf(const QString& name) const;

    const PackageSettings& operator[](const QString& name) const;
};

} // namespace cairn::spack
