#include "core/spack/solve/scope_estimator.h"

#include "core/base/lists.h"

namespace cairn::spack {

Forecast::Forecast(Universe& universe, const Request& request) : m_universe(&universe) {
    QList<const Spec*> specs;
    for (const Demand& demand : request) {
        if (demand.kind == Demand::Kind::Root)
            m_roots.append(demand.spec->name);
        for (const Spec* node : demand.spec->nodes()) {
            if (!demand.isProbe())
                m_named.insert(node->name, node);
            if (demand.kind != Demand::Kind::Wherever)
                specs.append(node);
        }
    }
    follow(specs);
}

void Forecast::widen(const QStringList& names) {
    const QList<Spec> specs = mapped(names, [](const QString& name) { return Spec{name}; });
    m_scope.read.unite({names.begin(), names.end()});
    follow(mapped(specs, [](const Spec& spec) { return &spec; }));
}

void Forecast::readEveryRoute() {
    QSet<QString> seen;
    for (QStringList wave = m_roots; !wave.isEmpty();) {
        m_universe->load(wave);
        QStringList next;
        for (const QString& name : std::as_const(wave)) {
            if (seen.contains(name) || isLanguage(name))
                continue;
            seen.insert(name);
            if (m_universe->isVirtual(name))
                next += m_universe->providers(name);
            const Package* package =
                m_universe->unbuildable(name) ? nullptr : m_universe->package(name);
            for (const Dependency& line : package ? package->dependencies : QList<Dependency>()) {
                if (line.uses.testAnyFlags(Use::Link | Use::Run))
                    next.append(line.spec->name);
            }
        }
        wave = next;
    }
    m_scope.read += seen;
    m_scope.everyRoute = true;
}

/// Nothing if an external will do.
QString Forecast::packageFor(const Spec& spec) const {
    if (m_universe->isVirtual(spec.name)) {
        const QStringList providers = m_universe->providers(spec.name);
        const auto isNamed = [&](const QString& name) { return m_named.contains(name); };
        const QString* named = findBy(providers, isNamed, true);
        return isLanguage(spec.name) ? QString() : packageFor({named ? *named : providers.first()});
    }
    const auto fits = [&](const Installed& external) {
        return external.traits.match(spec, m_universe->platform());
    };
    const bool atHand = std::ranges::any_of(m_universe->externals(spec.name), fits);
    return m_scope.read.contains(spec.name) || !(atHand || m_universe->unbuildable(spec.name))
               ? spec.name
               : QString();
}

QList<const Spec*> Forecast::likelyNeeds(const Package& package, const Spec& spec) {
    QList<const Spec*> wishes = m_named.values(package.name);
    if (spec.name == package.name)
        wishes.append(&spec);
    const auto release = std::ranges::find_if(package.releases, [&](const Release& candidate) {
        return std::ranges::all_of(
            wishes, [&](const Spec* wish) { return wish->versions.contains(candidate.version); });
    });
    if (release == package.releases.end() || release->deprecated)
        return {};
    QList<Setting> settings;
    for (const Spec* wish : std::as_const(wishes))
        settings += wish->settings;
    const qsizetype before = m_guessed.size();
    m_guessed.insert(package.name + '@' + release->version.text() +
                     mapped(settings, &Setting::toText).join(' '));
    if (m_guessed.size() == before)
        return {};

    const Platform& platform = m_universe->platform();
    const Traits traits = Traits::completed(package, release->version, settings, platform);
    const auto isLikely = [&](const SharedSpec& condition) {
        return traits.match(*condition, platform) &&
               std::ranges::all_of(condition->dependencies, [&](const Spec& dependency) {
                   return m_scope.read.contains(dependency.name) ||
                          !m_universe->externals(dependency.name).isEmpty();
               });
    };
    QList<const Spec*> needs;
    for (const Dependency& line : package.dependencies) {
        if (std::ranges::all_of(line.when, isLikely))
            needs.append(line.spec.get());
    }
    return needs;
}

void Forecast::follow(QList<const Spec*> specs) {
    while (!specs.isEmpty() && !m_universe->stop().stop_requested()) {
        const QStringList names =
            mapped(specs, [&](const Spec* spec) { return packageFor(*spec); });
        m_universe->load(names);
        QList<const Spec*> next;
        for (qsizetype i = 0; i < specs.size(); ++i) {
            m_scope.read.insert(names[i]);
            if (const Package* package = m_universe->package(names[i]))
                next += likelyNeeds(*package, *specs[i]);
        }
        specs = next;
    }
}

} // namespace cairn::spack
