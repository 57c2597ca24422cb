#include "core/spack/solve/site_packages.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {
namespace {

constexpr int unlistedWeight = 100;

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

} // namespace

bool isLanguage(const QString& name) {
    return name == u"c" || name == u"cxx" || name == u"fortran" || name == u"cuda-lang" ||
           name == u"hip-lang";
}

SitePackages::SitePackages(PackageLoader& loader, Site site, const Request& request)
    : m_loader(loader), m_site(std::move(site)), m_providers(loader.providers()) {
    for (const RequestedSpec& requested : request) {
        for (const Spec* node : requested.spec->nodes()) {
            if (node->versions.isExact())
                m_undeclared.insert(node->name, *node->versions.single());
            if (!node->nameSpace.isEmpty())
                loader.pin(node->name, node->nameSpace);
        }
    }
    findExternals();
    m_platform = {loader.context().host.distribution, chooseTarget(request)};
    findPreferred(request);
}

/// The newest install that has what the user asks of its package.
void SitePackages::findPreferred(const Request& request) {
    const auto& installs = m_loader.context().host.ofEcosystems.get<SpackHost>().preferred;
    if (installs.isEmpty() || !m_site.allowsReuse)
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
            return attributes.match(*constraint, m_platform);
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
        for (const External& external : m_site[name].externals)
            m_externals[external.spec.name.isEmpty() ? name : external.spec.name].append(external);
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

/// What a spec or the site asks for, or else the newest generic level that the host runs.
QString SitePackages::chooseTarget(const Request& request) const {
    QList<SharedSpec> specs = mapped(request, &RequestedSpec::spec);
    for (const Requirement& rule :
         m_site["all"].required.value_or(QList<Requirement>()) + m_site["all"].preferred) {
        if (rule.when.isEmpty())
            specs.append(rule.specs.first());
    }
    const auto hostTarget = [&] {
        const HostFacts& host = m_loader.context().host;
        const QString found = m_loader.packageCache().toolingOf(host).target;
        return found.isEmpty() ? host.architecture : found;
    };
    for (const SharedSpec& spec : std::as_const(specs)) {
        for (const Setting& setting : spec->settings) {
            const QString target = Platform::targetOf(setting);
            if (target.isEmpty())
                continue;
            const bool range = setting.values.first().contains(':');
            return range && Platform{{}, hostTarget()}.satisfies(setting) ? hostTarget() : target;
        }
    }
    return m_site["all"].targets.isEmpty() ? hostTarget() : m_site["all"].targets.first();
}

void SitePackages::load(const QStringList& names) {
    QStringList unread = filtered(names, [&](const QString& name) {
        return !m_packages.contains(name) && m_loader.has(name);
    });
    unread.removeDuplicates();
    const auto packages =
        m_loader.load(mapped(unread, [&](const QString& name) { return *m_loader.fileOf(name); }));
    for (qsizetype i = 0; i < unread.size(); ++i)
        m_packages.emplace(
            unread[i], packages[i].transform([&](const SharedPackage& p) { return adapt(*p); }));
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

bool SitePackages::isVirtual(const QString& name) const {
    return m_providers.contains(name);
}

int SitePackages::weightOf(const QString& virtualName, const QString& provider) const {
    const PackageSettings& own = m_site[virtualName];
    const auto isInstalled = [&](const QString& name) {
        return m_preferred.contains(name) && !isLanguage(virtualName);
    };
    QStringList order = namesIn(own.required.value_or(QList<Requirement>())) +
                        namesIn(own.preferred) +
                        filtered(m_providers.value(virtualName), isInstalled) +
                        m_site["all"].providers.value(virtualName);
    order.removeDuplicates();
    const qsizetype place = order.indexOf(provider);
    return place < 0 ? unlistedWeight : static_cast<int>(place);
}

QStringList SitePackages::providers(const QString& virtualName) const {
    auto ranked = mapped(m_providers.value(virtualName), [&](const QString& name) {
        return std::pair(weightOf(virtualName, name), name);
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
                                                 external.spec.settings, m_platform)});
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

const PackageSettings* SitePackages::unbuildable(const QString& name) const {
    const QStringList keys = QStringList{name} + m_unbuildableVirtuals.value(name) << "all";
    for (const QString& key : keys) {
        if (const PackageSettings& settings = m_site[key]; settings.buildable)
            return *settings.buildable ? nullptr : &settings;
    }
    return nullptr;
}

int SitePackages::copies(const QString& name) {
    const Package* tool = m_site.copies.contains(name) ? package(name) : nullptr;
    const bool isTool =
        tool && (tool->tags.contains(u"build-tools") || tool->tags.contains(u"compiler"));
    return isTool ? m_site.copies[name] : 1;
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
