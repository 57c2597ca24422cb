#include "core/spack/solve/platforms.h"

#include "core/base/lists.h"
#include "core/spack/spec/target.h"

namespace cairn::spack {
namespace {

constexpr int unrankedWeight = 100;

void addPlatformSettings(const Spec& spec, QList<Setting>& settings) {
    for (const Setting& setting : spec.settings) {
        if (setting.kind == Setting::Kind::Platform)
            settings.append(setting);
    }
    for (const Spec& dependency : spec.dependencies)
        addPlatformSettings(dependency, settings);
}

QList<Setting> platformSettingsIn(const QList<SharedSpec>& specs) {
    QList<Setting> settings;
    for (const SharedSpec& spec : specs)
        addPlatformSettings(*spec, settings);
    return settings;
}

/// Returns the specs of those rules that leave no way out.
QList<SharedSpec> unconditionalIn(const QList<Requirement>& rules) {
    QList<SharedSpec> specs;
    for (const Requirement& rule : rules) {
        if (rule.when.isEmpty() && rule.specs.size() == 1 &&
            rule.policy != Requirement::Policy::Preferably)
            specs += rule.specs;
    }
    return specs;
}

QList<SharedSpec> specsOfRules(const Site& site) {
    QStringList names = site.packages.keys();
    names.sort();
    QList<SharedSpec> specs;
    for (const QString& name : std::as_const(names)) {
        const PackageSettings& settings = site[name];
        for (const Requirement& rule :
             settings.required.value_or(QList<Requirement>()) + settings.preferred)
            specs += rule.specs;
    }
    return specs;
}

QString firstTargetIn(const QList<SharedSpec>& specs) {
    QStringList targets;
    for (const SharedSpec& spec : specs)
        targets += mapped(spec->settings, &Platform::targetOf);
    targets.removeAll(QString());
    return targets.value(0);
}

} // namespace

Platforms::Platforms(Platform host, const Site& site, const Request& request)
    : m_host(std::move(host)),
      m_requiredOfAll(unconditionalIn(site["all"].required.value_or(QList<Requirement>()))),
      m_systems{m_host.os} {
    const QList<SharedSpec> requested = mapped(request, &RequestedSpec::spec);
    const QString demanded = firstTargetIn(requested + m_requiredOfAll);
    if (Target::all().contains(demanded) &&
        Target::named(demanded).family() != Target::named(m_host.target).family())
        m_host.target = demanded;
    rank(site);
    m_chosen.insert(m_ranked.first());
    for (const Setting& setting : platformSettingsIn(requested + specsOfRules(site)))
        admit(setting);
}

/// A preferred target counts only if it is among the targets that the site allows.
void Platforms::rank(const Site& site) {
    const Target host = Target::named(m_host.target);
    m_ranked = host.lineage;
    if (!site.targetPolicy.isHostCompatible) {
        QList<Target> others = filtered(Target::all().values(), [&](const Target& other) {
            return other.family() == host.family() && !host.runs(other.name);
        });
        std::ranges::stable_sort(others, std::greater(),
                                 [](const Target& other) { return other.lineage.size(); });
        m_ranked += mapped(others, &Target::name);
    }
    if (site.targetPolicy.isGenericOnly)
        m_ranked.removeIf(
            [](const QString& name) { return !Target::named(name).vendor.isEmpty(); });
    const QStringList& preferred = site["all"].targets;
    std::ranges::stable_sort(m_ranked, {}, [&](const QString& target) {
        return std::ranges::find_if(preferred, [&](const QString& range) {
            return Platform{{}, target}.hasTarget({"target", {range}, Setting::Kind::Platform});
        });
    });
}

/// A target that the user names is a choice even if the host cannot run it.
void Platforms::admit(const Setting& setting) {
    if (const QString os = Platform::osOf(setting); !os.isEmpty() && !m_systems.contains(os))
        m_systems.append(os);
    const auto fits = [&](const QString& target) {
        return Platform{{}, target}.hasTarget(setting);
    };
    const Target named = Target::named(Platform::targetOf(setting));
    if (std::ranges::none_of(m_ranked, fits) &&
        named.family() == Target::named(m_host.target).family()) {
        m_ranked += named.lineage;
        m_ranked.removeDuplicates();
    }
    chooseFirst(fits);
}

void Platforms::chooseFirst(const std::function<bool(const QString&)>& fits) {
    if (const QString* target = findBy(m_ranked, fits, true))
        m_chosen.insert(*target);
}

void Platforms::consider(const Package& package) {
    QList<SharedSpec> wanted = mapped(package.dependencies, &Dependency::spec);
    QList<SharedSpec> shunned;
    for (const Requirement& rule : package.requirements)
        wanted += rule.specs;
    for (const Conflict& conflict : package.conflicts)
        shunned << conflict.when << conflict.spec;
    for (const bool isWanted : {true, false}) {
        for (const Setting& setting : platformSettingsIn(isWanted ? wanted : shunned)) {
            if (!Platform::targetOf(setting).isEmpty())
                chooseFirst([&](const QString& target) {
                    return Platform{{}, target}.hasTarget(setting) == isWanted;
                });
        }
    }
}

void Platforms::consider(const QString& compiler, const Version& version) {
    chooseFirst(
        [&](const QString& name) { return Target::named(name).isSupportedBy(compiler, version); });
}

QStringList Platforms::targets() const {
    return filtered(m_ranked, [&](const QString& target) { return m_chosen.contains(target); });
}

int Platforms::weightOfTarget(const QString& target) const {
    return allows(target) ? static_cast<int>(m_ranked.indexOf(target)) : unrankedWeight;
}

int Platforms::weightOfSystem(const QString& os) const {
    return m_systems.contains(os) ? static_cast<int>(m_systems.indexOf(os)) : unrankedWeight;
}

Platform Platforms::of(const External& external, const Package& package) const {
    QList<SharedSpec> specs{std::make_shared<const Spec>(external.spec)};
    specs += unconditionalIn(filtered(package.requirements, &Requirement::fromSiteConfig));
    specs += filtered(m_requiredOfAll,
                      [](const SharedSpec& spec) { return spec->dependencies.isEmpty(); });
    QStringList systems;
    for (const SharedSpec& spec : std::as_const(specs))
        systems += mapped(spec->settings, &Platform::osOf);
    systems.removeAll(QString());
    const QString target = firstTargetIn(specs);
    return {systems.value(0, m_host.os),
            target.isEmpty() ? Target::named(m_host.target).family() : target};
}

} // namespace cairn::spack
