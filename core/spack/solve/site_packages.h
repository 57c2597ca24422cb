#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/site.h"
#include "core/spack/package/node_attributes.h"

#include <map>

namespace cairn::spack {

/// An ExternalNode is an external. The variants that its spec leaves out have their defaults.
struct ExternalNode {
    External external;
    NodeAttributes attributes;
};

/// Tells whether a virtual is a language, which only a compiler on the host can provide.
bool isLanguage(const QString& name);

/// SitePackages gives the packages as they are at one site, on one host, for one request. The
/// site's preferences and requirements become directives, and a compiler's runtime libraries become
/// dependencies. Every pointer and reference that it returns is valid for its lifetime.
class SitePackages {
public:
    SitePackages(PackageLoader& loader, Site site, const Request& request);

    PackageLoader& loader() const { return m_loader; }
    const Site& site() const { return m_site; }
    const Platform& platform() const { return m_platform; }
    const std::stop_token& stop() const { return m_loader.context().stop; }

    /// Loads packages, which is faster for many at once. Names of no package are ignored.
    void load(const QStringList& names);

    /// Returns null if there is no such package, or if the package cannot be read.
    const Package* package(const QString& name);
    std::optional<Problem> faultOf(const QString& name) const;

    bool isVirtual(const QString& name) const;

    /// Providers are sorted by weight. A weight is a position in the order of preference, or 100
    /// for a provider that is not listed.
    QStringList providers(const QString& virtualName) const;
    int weightOf(const QString& virtualName, const QString& provider) const;
    const QList<Requirement>& requirementsOfVirtual(const QString& virtualName);

    /// Returns a package's externals, with the preferred external first.
    const QList<ExternalNode>& externals(const QString& name);

    /// Returns the settings that forbid building the package, or null if it may be built.
    const PackageSettings* unbuildable(const QString& name) const;
    int copies(const QString& name);

    /// In a repository where compilers are not packages, returns the compiler that builds every
    /// node. Otherwise returns null.
    const External* hostCompiler() const;

    /// In a repository where compilers are not packages, tells whether `%compiler` matches the
    /// host's compiler. Returns nothing for any other dependency.
    std::optional<bool> isHostCompiler(const Spec& dependency) const;

private:
    void findExternals();
    void findPreferred(const Request& request);
    QString chooseTarget(const Request& request) const;
    Package adapt(Package package);
    void orderReleases(Package& package) const;
    void applySite(Package& package) const;
    void preferInstalled(Package& package) const;
    void settleDependencies(Package& package) const;
    void addRuntimes(Package& package) const;

    PackageLoader& m_loader;
    Site m_site;
    const Providers m_providers;
    Platform m_platform;
    QHash<QString, QList<External>> m_externals;
    QHash<QString, Spec> m_preferred;          ///< Each package stays close to this install.
    QMultiHash<QString, Version> m_undeclared; ///< The user asks for these versions with @=.
    QHash<QString, QStringList> m_unbuildableVirtuals; ///< The key is a provider.
    std::map<QString, Result<Package>> m_packages;
    std::map<QString, QList<ExternalNode>> m_externalNodes;
    std::map<QString, QList<Requirement>> m_virtualRequirements;
};

} // namespace cairn::spack
