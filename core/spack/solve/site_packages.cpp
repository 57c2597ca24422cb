#include "core/spack/solve/site_packages.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {
namespace {

int weightIn(const QStringList& order, const QString& provider) {
    constexpr int unlistedWeight = 100;
    const qsizetype place = order.indexOf(provider);
    return place < 0 ? unlistedWeight : static_cast<int>(place);
}

QStringList namesIn(const QList<Requirement>& requirements) {
    QStringList names;
    for (const Requirement& requirement : requirements)
        names += mapped(requirement.specs, [](const SharedSpec& spec) { return spec->name; });
    return names;
}

const QStringList& compilerNames() {
    static const QStringList names = YamlFile::table("spack/defaults.yaml")["compilers"].texts();
    return names;
}

Platform platformOfHost(PackageLoader& loader) {
    const HostFacts& host = loader.context().host;
    const QString found = loader.packageCache().targetOf(host);
    return {host.distribution, found.isEmpty() ? host.architecture : found};
}

} // namespace

const QStringList& languages() {
    static const QStringList names{"c", "cxx", "fortran", "cuda-lang", "hip-lang"};
    return names;
}

bool isLanguage(const QString& name) {
    return languages().contains(name);
}

SitePackages::SitePackages(PackageLoader& loader, Site site, const Request& request, Offer offer)
    : m_loader(loader),
      m_site(std::move(site)),
      m_providers(loader.providers()),
      m_platforms(platformOfHost(loader), m_site, request),
      m_fixedNodes(*this, {host().prebuilt, offer.nodes}),
      m_reusable(*this, std::move(offer), request) {
    for (const RequestedSpec& requested : request) {
        for (const Spec* node : requested.spec->nodes()) {
            if (node->versions.isExact())
                m_undeclared.insert(node->name, *node->versions.single());
            if (!node->nameSpace.isEmpty())
                loader.pin(node->name, node->nameSpace);
        }
    }
    findExternals();
    findCompilers(request);
    findPreferred(request);
}

/// The newest install that has what the user asks of its package.
void SitePackages::findPreferred(const Request& request) {
    const auto& installs = host().preferred;
    if (installs.isEmpty() || !m_site.reuse.dependencies)
        return;
    QMultiHash<QString, const Spec*> asked;
    for (const RequestedSpec& requested : filtered(request, std::not_fn(&RequestedSpec::isProbe))) {
        for (const Spec* node : requested.spec->nodes())
            asked.insert(node->name, node);
    }
    QHash<QString, Spec> newest;
    for (const BuildConfiguration& install : installs) {
        const auto spec = Spec::parse(install.choices.join(' ').toUtf8());
        if (!spec || !spec->versions.single())
            continue;
        NodeAttributes attributes{*spec->versions.single()};
        for (const Setting& setting : spec->settings)
            attributes.variants[setting.name] = setting.values;
        const auto isMet = [&](const Spec* constraint) {
            return attributes.match(*constraint, platform());
        };
        if (!newest.contains(install.name))
            newest[install.name] = *spec;
        if (!m_preferred.contains(install.name) &&
            std::ranges::all_of(asked.values(install.name), isMet))
            m_preferred[install.name] = *spec;
    }
    newest.insert(m_preferred);
    m_preferred = newest;
}

void SitePackages::findExternals() {
    QStringList names = m_site.packages.keys();
    names.sort();
    for (const QString& name : std::as_const(names)) {
        for (External external : m_site[name].externals) {
            if (external.prefix.isEmpty())
                external.prefix = host().modulePrefixes.value(external.modules);
            m_externals[external.spec.name.isEmpty() ? name : external.spec.name].append(external);
        }
        if (m_site[name].buildable == false) {
            for (const QString& provider : m_providers.value(name))
                m_unbuildableVirtuals[provider].append(name);
        }
    }
    const auto isExternal = [&](const QString& name) { return m_externals.contains(name); };
    const bool hasCompiler = std::ranges::any_of(compilerNames(), isExternal);
    const bool hasLibc = isExternal("glibc") || isExternal("musl") || !m_loader.has("glibc");
    if (hasCompiler && hasLibc)
        return;
    const HostTooling tooling = m_loader.packageCache().toolingOf(m_loader.context().host);
    for (const HostTooling::Found& found : tooling.externals) {
        const bool isConfigured = compilerNames().contains(found.spec.name) ? hasCompiler : hasLibc;
        if (!isConfigured)
            m_externals[found.spec.name].append(
                {found.spec, found.prefix, {}, {}, found.attributes});
    }
}

/// Packages are adapted to these compilers, so this may not load any package.
void SitePackages::findCompilers(const Request& request) {
    const auto namesNode = [](const RequestedSpec& requested) {
        return !requested.lockedHash.isEmpty() ||
               !std::ranges::all_of(requested.spec->nodes(), &QString::isEmpty, &Spec::hash);
    };
    const bool usesHosts = host().reusesPrebuilt || std::ranges::any_of(request, namesNode);
    for (const QString& name : compilerNames()) {
        QList<Release> versions = mapped(m_externals.value(name), [](const External& external) {
            return Release{external.location, *external.spec.versions.single()};
        });
        QList<const Prebuilt*> prebuilt = offer().nodes.named(name);
        if (usesHosts)
            prebuilt += host().prebuilt.named(name);
        for (const Prebuilt* compiler : std::as_const(prebuilt))
            versions.append({{}, compiler->attributes.version});
        for (const Release& release : std::as_const(versions)) {
            if (!findBy(m_compilers[name], &Release::version, release.version))
                m_compilers[name].append(release);
            m_platforms.consider(name, release.version);
        }
    }
}

void SitePackages::load(const QStringList& names) {
    QStringList unread = filtered(names, [&](const QString& name) {
        return !m_packages.contains(name) && m_loader.has(name);
    });
    unread.removeDuplicates();
    const auto packages =
        m_loader.load(mapped(unread, [&](const QString& name) { return *m_loader.fileOf(name); }));
    for (qsizetype i = 0; i < unread.size(); ++i) {
        m_originals.insert(unread[i], packages[i]);
        m_packages.emplace(
            unread[i], packages[i].transform([&](const SharedPackage& p) { return adapt(*p); }));
    }
}

/// The cache gives the very same package for as long as its file and its imports stay the same.
bool SitePackages::catchUpWith(const SitePackages& newer) {
    const auto prefersSame = [&](const QString& name) {
        return m_preferred.value(name).toText() == newer.m_preferred.value(name).toText();
    };
    if (m_providers != newer.m_providers || offer() != newer.offer() ||
        !std::ranges::all_of(m_preferred.keys() + newer.m_preferred.keys(), prefersSame) ||
        !m_loader.catchUpWith(newer.m_loader))
        return false;
    const auto fileOf = [&](const QString& name) { return *m_loader.fileOf(name); };
    return m_loader.load(mapped(m_originals.keys(), fileOf)) == m_originals.values();
}

const Package* SitePackages::package(const QString& name) {
    if (!m_packages.contains(name))
        load({name});
    const auto found = m_packages.find(name);
    return found != m_packages.end() && found->second ? &*found->second : nullptr;
}

std::optional<Problem> SitePackages::faultOf(const QString& name) const {
    const auto found = m_packages.find(name);
    return found == m_packages.end() || found->second ? std::nullopt
                                                      : std::optional(found->second.error());
}

const Package& SitePackages::packageOfFixed(const QString& name) {
    if (const Package* readable = package(name))
        return *readable;
    const Package empty{name, m_loader.fileOf(name).value_or(RecipeFile())};
    return m_emptyPackages.try_emplace(name, empty).first->second;
}

int SitePackages::rankOf(const Package& package, const Version& version) const {
    const QList<Versions>& preferred = m_site[package.name].versions;
    const auto placeOf = [&](const Release& release) {
        return std::ranges::find_if(preferred,
                                    [&](const Versions& v) { return v.contains(release.version); });
    };
    const Release* declared = findBy(package.releases, &Release::version, version);
    const Release own{{}, version, declared && declared->preferred};
    return static_cast<int>(std::ranges::count_if(package.releases, [&](const Release& other) {
        const Release rival{{}, other.version, other.preferred};
        return placeOf(rival) == placeOf(own) ? isPickedBefore(rival, own)
                                              : placeOf(rival) < placeOf(own);
    }));
}

bool SitePackages::mayProvide(const QString& package, const QString& virtualName) const {
    return m_providers.value(virtualName).contains(package);
}

bool SitePackages::isVirtual(const QString& name) const {
    return m_providers.contains(name);
}

QStringList SitePackages::preferredProviders(const QString& virtualName) const {
    const PackageSettings& own = m_site[virtualName];
    const auto isInstalled = [&](const QString& name) {
        return m_preferred.contains(name) && !isLanguage(virtualName);
    };
    QStringList order = namesIn(own.required.value_or(QList<Requirement>())) +
                        namesIn(own.preferred) +
                        filtered(m_providers.value(virtualName), isInstalled) +
                        m_site["all"].providers.value(virtualName);
    order.removeDuplicates();
    return order;
}

int SitePackages::weightOf(const QString& virtualName, const QString& provider) const {
    return weightIn(preferredProviders(virtualName), provider);
}

QStringList SitePackages::providers(const QString& virtualName) const {
    const QStringList order = preferredProviders(virtualName);
    auto ranked = mapped(m_providers.value(virtualName), [&](const QString& name) {
        return std::pair(weightIn(order, name), name);
    });
    std::ranges::sort(ranked);
    return mapped(ranked, &std::pair<int, QString>::second);
}

const QList<Requirement>& SitePackages::requirementsOfVirtual(const QString& virtualName) {
    const PackageSettings& own = m_site[virtualName];
    return m_virtualRequirements
        .try_emplace(virtualName, own.required.value_or(QList<Requirement>()) + own.preferred)
        .first->second;
}

const QList<ExternalNode>& SitePackages::externals(const QString& name) {
    const auto [entry, isNew] = m_externalNodes.try_emplace(name);
    const Package* described = isNew && m_externals.contains(name) ? package(name) : nullptr;
    if (!described)
        return entry->second;
    QList<ExternalNode>& externalNode = entry->second;
    for (const External& external : std::as_const(m_externals[name]))
        externalNode.append(
            {external, NodeAttributes::completed(*described, *external.spec.versions.single(),
                                                 external.spec.settings, platform())});
    const auto listed = [&](const ExternalNode& one) {
        const QList<Versions>& preferred = m_site[name].versions;
        return std::ranges::find_if(
            preferred, [&](const Versions& v) { return v.contains(one.attributes.version); });
    };
    std::ranges::stable_sort(externalNode, [&](const ExternalNode& a, const ExternalNode& b) {
        return listed(a) == listed(b) ? b.attributes.version < a.attributes.version
                                      : listed(a) < listed(b);
    });
    return externalNode;
}

QString SitePackages::nameOfExternal(const QString& id) const {
    for (const auto& [name, externals] : m_externals.asKeyValueRange()) {
        if (findBy(externals, &External::id, id))
            return name;
    }
    return {};
}

QList<const FixedNode*> SitePackages::atHand(const QString& name) {
    return m_fixedNodes.externals(name) + m_reusable.named(name);
}

const PackageSettings* SitePackages::unbuildable(const QString& name) const {
    const QStringList keys = QStringList{name} + m_unbuildableVirtuals.value(name) << "all";
    for (const QString& key : keys) {
        if (const PackageSettings& settings = m_site[key]; settings.buildable)
            return *settings.buildable ? nullptr : &settings;
    }
    return nullptr;
}

int SitePackages::copies(const QString& name) {
    const int most = m_site.copies.value(name, m_site.copies.value("default", 1));
    const Package* tool = most > 1 ? package(name) : nullptr;
    const bool isTool =
        tool && (tool->tags.contains(u"build-tools") || tool->tags.contains(u"compiler"));
    return isTool ? most : 1;
}

const External* SitePackages::hostCompiler() const {
    if (m_providers.contains("c"))
        return nullptr;
    for (const QString& name : compilerNames()) {
        if (const auto found = m_externals.constFind(name); found != m_externals.constEnd())
            return &found->first();
    }
    return nullptr;
}

std::optional<bool> SitePackages::isHostCompiler(const Spec& dependency) const {
    if (!dependency.direct || m_providers.contains("c") ||
        !compilerNames().contains(dependency.name))
        return std::nullopt;
    const External* compiler = hostCompiler();
    return compiler && compiler->spec.name == dependency.name &&
           dependency.versions.contains(*compiler->spec.versions.single());
}

} // namespace cairn::spack
