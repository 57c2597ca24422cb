#include "core/spack/solve/scope_estimator.h"

#include "core/base/lists.h"

namespace cairn::spack {

ScopeEstimator::ScopeEstimator(SitePackages& sitePackages, const Request& request)
    : m_sitePackages(&sitePackages) {
    QList<const Spec*> specs;
    for (const RequestedSpec& requested : request) {
        if (requested.kind == RequestedSpec::Kind::Root)
            m_roots.append(requested.spec->name);
        for (const Spec* node : requested.spec->nodes()) {
            if (!requested.isProbe())
                m_named.insert(node->name, node);
            if (requested.kind != RequestedSpec::Kind::Wherever)
                specs.append(node);
        }
    }
    follow(specs);
}

void ScopeEstimator::widen(const QStringList& names) {
    const QList<Spec> specs = mapped(names, [](const QString& name) { return Spec{name}; });
    m_scope.read.unite({names.begin(), names.end()});
    follow(mapped(specs, [](const Spec& spec) { return &spec; }));
}

void ScopeEstimator::readEveryRoute() {
    QSet<QString> seen;
    for (QStringList wave = m_roots; !wave.isEmpty();) {
        m_sitePackages->load(wave);
        QStringList next;
        for (const QString& name : std::as_const(wave)) {
            if (seen.contains(name) || isLanguage(name))
                continue;
            seen.insert(name);
            if (m_sitePackages->isVirtual(name))
                next += m_sitePackages->providers(name);
            const Package* package =
                m_sitePackages->unbuildable(name) ? nullptr : m_sitePackages->package(name);
            for (const FixedNode* node : m_sitePackages->reusable().named(name)) {
                for (const FixedEdge& edge : filtered(node->edges, &FixedEdge::binds))
                    next.append(edge.to->name);
            }
            if (!package)
                continue;
            for (const Dependency& line : package->dependencies) {
                if (line.uses.testAnyFlags(Use::Link | Use::Run))
                    next.append(line.spec->name);
            }
        }
        wave = next;
    }
    m_scope.read += seen;
    m_scope.everyRoute = true;
}

/// Returns the package to load for a spec. The name is empty if no build is expected: the spec is a
/// language, an external satisfies it, or its package may not be built. Prebuilt nodes are
/// candidates only if their package is loaded.
QString ScopeEstimator::packageFor(const Spec& spec) const {
    if (m_sitePackages->isVirtual(spec.name)) {
        const QStringList providers = m_sitePackages->providers(spec.name);
        const auto isNamed = [&](const QString& name) { return m_named.contains(name); };
        const QString* named = findBy(providers, isNamed, true);
        return isLanguage(spec.name) ? QString() : packageFor({named ? *named : providers.first()});
    }
    const auto fits = [&](const ExternalNode& external) {
        return external.attributes.match(spec, m_sitePackages->platform());
    };
    const bool atHand = std::ranges::any_of(m_sitePackages->externals(spec.name), fits);
    if (!m_sitePackages->reusable().named(spec.name).isEmpty())
        return spec.name;
    return m_scope.read.contains(spec.name) || !(atHand || m_sitePackages->unbuildable(spec.name))
               ? spec.name
               : QString();
}

/// Returns the dependencies of the package at its first release that fits, with the requested
/// settings and the defaults of all other variants.
QList<const Spec*> ScopeEstimator::likelyNeeds(const Package& package, const Spec& spec) {
    QList<const Spec*> constraints = m_named.values(package.name);
    if (spec.name == package.name)
        constraints.append(&spec);
    const auto release = std::ranges::find_if(package.releases, [&](const Release& candidate) {
        return std::ranges::all_of(constraints, [&](const Spec* constraint) {
            return constraint->versions.contains(candidate.version);
        });
    });
    if (release == package.releases.end() || release->deprecated)
        return {};
    QList<Setting> settings;
    for (const Spec* constraint : std::as_const(constraints))
        settings += constraint->settings;
    const qsizetype before = m_guessed.size();
    m_guessed.insert(package.name + '@' + release->version.text() +
                     mapped(settings, &Setting::toText).join(' '));
    if (m_guessed.size() == before)
        return {};

    const Platform platform = m_sitePackages->platform();
    const NodeAttributes attributes =
        NodeAttributes::completed(package, release->version, settings, platform);
    const auto isLikely = [&](const SharedSpec& condition) {
        return attributes.match(*condition, platform) &&
               std::ranges::all_of(condition->dependencies, [&](const Spec& dependency) {
                   return m_scope.read.contains(dependency.name) ||
                          !m_sitePackages->externals(dependency.name).isEmpty();
               });
    };
    QList<const Spec*> needs;
    for (const Dependency& line : package.dependencies) {
        if (std::ranges::all_of(line.when, isLikely))
            needs.append(line.spec.get());
    }
    return needs;
}

void ScopeEstimator::follow(QList<const Spec*> specs) {
    while (!specs.isEmpty() && !m_sitePackages->stop().stop_requested()) {
        const QStringList names =
            mapped(specs, [&](const Spec* spec) { return packageFor(*spec); });
        m_sitePackages->load(names);
        QList<const Spec*> next;
        for (qsizetype i = 0; i < specs.size(); ++i) {
            m_scope.read.insert(names[i]);
            if (const Package* package = m_sitePackages->package(names[i]))
                next += likelyNeeds(*package, *specs[i]);
        }
        specs = next;
    }
}

} // namespace cairn::spack
