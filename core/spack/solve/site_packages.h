#pragma once

#include "core/spack/solve/platforms.h"
#include "core/spack/solve/reusable_nodes.h"

namespace cairn::spack {

/// Each build gets Cairn's own compiler wrappers, in place of those that this package downloads.
inline constexpr QStringView replacedPackage = u"compiler-wrapper";

/// The virtuals that only an external or a prebuilt compiler can provide.
const QStringList& languages();
bool isLanguage(const QString& name);

/// Tells whether a compiler has a package for its runtime libraries.
bool hasRuntime(const QString& compiler);

/// SitePackages gives the packages as they are at one site, on one host, for one request. The
/// site's preferences and requirements become directives, and a compiler's runtime libraries become
/// dependencies. Every pointer and reference that it returns is valid for its lifetime.
class SitePackages {
public:
    SitePackages(PackageLoader& loader, Site site, const Request& request, Offer offer = {});
    Q_DISABLE_COPY_MOVE(SitePackages)

    PackageLoader& loader() const { return m_loader; }
    const Site& site() const { return m_site; }
    const SpackHost& host() const { return m_loader.context().host.ofEcosystems.get<SpackHost>(); }
    const Platforms& platforms() const { return m_platforms; }

    /// What a build gets if nothing says otherwise.
    Platform platform() const { return m_platforms.usual(); }

    FixedNodes& fixedNodes() { return m_fixedNodes; }
    ReusableNodes& reusable() { return m_reusable; }
    const Offer& offer() const { return m_reusable.offer(); }
    const std::stop_token& stop() const { return m_loader.context().stop; }

    /// Goes on with the files of `newer`, which must have the same site. False if the packages that
    /// have been loaded would be different there, and then this object is of no further use.
    bool catchUpWith(const SitePackages& newer);

    /// Loads packages, which is faster for many at once. Names of no package are ignored.
    void load(const QStringList& names);

    /// Returns null if there is no such package, or if the package cannot be read.
    const Package* package(const QString& name);
    std::optional<Problem> faultOf(const QString& name) const;

    /// A fixed node needs no recipe, so it gets an empty package if its own cannot be read.
    const Package& packageOfFixed(const QString& name);

    /// Returns how many of a package's releases the site would rather have than this version.
    int rankOf(const Package& package, const Version& version) const;

    bool isVirtual(const QString& name) const;
    bool mayProvide(const QString& package, const QString& virtualName) const;

    /// Providers are sorted by weight. A weight is a position in the order of preference, or 100
    /// for a provider that is not listed.
    QStringList providers(const QString& virtualName) const;
    int weightOf(const QString& virtualName, const QString& provider) const;
    const QList<Requirement>& requirementsOfVirtual(const QString& virtualName);

    /// Returns a package's externals, with the preferred external first.
    const QList<ExternalNode>& externals(const QString& name);
    QString nameOfExternal(const QString& id) const;

    /// Returns the externals and the reusable nodes of a package.
    QList<const FixedNode*> atHand(const QString& name);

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
    void findCompilers(const Request& request);
    QStringList preferredProviders(const QString& virtualName) const;
    Package adapt(Package package);
    void orderReleases(Package& package) const;
    void applySite(Package& package) const;
    void preferInstalled(Package& package) const;
    void settleDependencies(Package& package) const;
    void addRuntimes(Package& package) const;

    PackageLoader& m_loader;
    Site m_site;
    const Providers m_providers;
    Platforms m_platforms;
    QMap<QString, QList<Release>> m_compilers; ///< These are the versions at hand, or on offer.
    QHash<QString, QList<External>> m_externals;
    QHash<QString, Spec> m_preferred;          ///< Each package stays close to this install.
    QMultiHash<QString, Version> m_undeclared; ///< The user asks for these versions with @=.
    QHash<QString, QStringList> m_unbuildableVirtuals; ///< The key is a provider.
    QHash<QString, Result<SharedPackage>> m_originals;
    std::map<QString, Result<Package>> m_packages;
    std::map<QString, QList<ExternalNode>> m_externalNodes;
    std::map<QString, QList<Requirement>> m_virtualRequirements;
    std::map<QString, Package> m_emptyPackages;
    FixedNodes m_fixedNodes;
    ReusableNodes m_reusable;
};

} // namespace cairn::spack
