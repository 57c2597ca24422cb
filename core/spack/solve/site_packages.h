#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/site.h"
#include "core/spack/package/node_attributes.h"

#include <map>

namespace cairn::spack {

/// An external, with the variants that its spec leaves out at their defaults.
struct ExternalNode {
    External external;
    NodeAttributes attributes;
};

/// True of the virtuals that only a compiler on the host can provide.
bool isLanguage(const QString& name);

/// The packages as they are at one site, on one host, for one request: with the site's preferences
/// and requirements among their directives, and with what a compiler brings along among their
/// dependencies. All that it hands out lives as long as it does.
class SitePackages {
public:
    SitePackages(PackageLoader& loader, Site site, const Request& request);

    PackageLoader& loader() const { return m_loader; }
    const Site& site() const { return m_site; }
    const Platform& platform() const { return m_platform; }
    const std::stop_token& stop() const { return m_loader.context().stop; }

    /// Reading many at once is faster. Names that are no package's are passed over.
    void load(const QStringList& names);

    /// Null if there is no such package, or if it cannot be read.
    const Package* package(const QString& name);
    std::optional<Problem> faultOf(const QString& name) const;

    bool isVirtual(const QString& name) const;

    /// The favourite first. A weight is a place in the site's list, or 100.
    QStringList providers(const QString& virtualName) const;
    int weightOf(const QString& virtualName, const QString& provider) const;
    const QList<Requirement>& requirementsOfVirtual(const QString& virtualName);

    /// The preferred one first.
    const QList<ExternalNode>& externals(const QString& name);

    /// The setting that forbids building it, if one does.
    const PackageSettings* unbuildable(const QString& name) const;
    int copies(const QString& name);

    /// What builds every node, where compilers are not packages. Otherwise null.
    const External* hostCompiler() const;

    /// Where compilers are not packages, whether `%compiler` is true of the host's.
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
    QHash<QString, Spec> m_preferred;          ///< Of each package, the install to stay close to.
    QMultiHash<QString, Version> m_undeclared; ///< Versions that the user asks for with @=.
    QHash<QString, QStringList> m_unbuildableVirtuals; ///< By provider.
    std::map<QString, Result<Package>> m_packages;
    std::map<QString, QList<ExternalNode>> m_externalNodes;
    std::map<QString, QList<Requirement>> m_virtualRequirements;
};

} // namespace cairn::spack
