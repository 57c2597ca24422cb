#include "core/spack/edit/choice_solver.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::spack {
namespace {

QString textOf(const Spec& spec, RequestedSpec::Kind kind) {
    return compose("%1 %2", std::to_underlying(kind), spec.toText());
}

/// A click writes such a setting, and it binds nothing but its own node.
bool isPlainVariant(const Setting& setting) {
    return setting.kind == Setting::Kind::Variant && !setting.exact && !setting.propagates;
}

/// Returns the spec whose variants may change while the instance is kept, or null. After a ^, the
/// variants also decide which prebuilt roots fit. With `reuse: dependencies`, those of a root
/// decide which nodes may be reused at all.
const RequestedSpec* changeableSpecOf(const Choices& choices, const Site& site) {
    const RequestedSpec* own = choices.usesCaretSyntax() ? nullptr : choices.requested();
    const bool decidesReuse = own && own->kind == RequestedSpec::Kind::Root &&
                              site.reuse.dependencies && !site.reuse.roots;
    return decidesReuse ? nullptr : own;
}

QSet<QString> settingsIn(const Spec& spec) {
    const QStringList texts = mapped(spec.settings, &Setting::toText);
    return {texts.begin(), texts.end()};
}

Spec withEveryValue(Spec spec, const Package& package) {
    QSet<QString> known = settingsIn(spec);
    for (const Variant& variant : package.variants) {
        for (const QString& value :
             mapped(variant.values, &Variant::Value::text) + variant.defaults) {
            if (const Setting setting{variant.name, {value}}; !known.contains(setting.toText()))
                known.insert(spec.settings.emplace_back(setting).toText());
        }
    }
    return spec;
}

/// The request stands for the specs, and for a `require:` that holds the package's choices.
QString textOf(const Site& site, const QString& package) {
    QJsonObject settings = site.settings.toJson().toObject();
    settings.remove("specs");
    settings.remove("definitions");
    QJsonObject packages = settings.take("packages").toObject();
    QJsonObject own = packages.take(package).toObject();
    const auto& required = site[package].required;
    if (required && required->isEmpty())
        own.remove("require");
    const bool followsAll = !required && site["all"].required;
    return QString::fromUtf8(jsonLine(
        {{"settings", settings}, {"packages", packages}, {"own", own}, {"all", followsAll}}));
}

FeasibilitySolver::Depth depthFor(const Outcome& outcome, const PackageLoader& loader) {
    constexpr qsizetype fewPackages = 500;
    qsizetype packages = 0;
    for (const PackageRepo& repo : loader.repos())
        packages += repo.folders.size();
    if (!outcome.solution)
        return FeasibilitySolver::Depth::OwnRules;
    return packages <= fewPackages ? FeasibilitySolver::Depth::Everything
                                   : FeasibilitySolver::Depth::KnownRoutes;
}

/// Names a constraint within its spec, whatever variants the spec's first node has.
std::pair<qsizetype, QString> labelOf(const UserConstraint& constraint) {
    return {constraint.requested->spec->nodes().indexOf(constraint.node), constraint.toText()};
}

} // namespace

ChoiceSolver::ChoiceSolver(const Package& package, const Choices& choices, const Outcome& outcome,
                           const PackageLoader& loader)
    : m_loader(loader, m_stop.get_token(), loader.targets()),
      m_written(unlocked(outcome.solver.request())),
      m_sitePackages(m_loader, outcome.sitePackages.site(), m_written,
                     outcome.sitePackages.offer()),
      m_depth(depthFor(outcome, loader)) {
    const RequestedSpec* changeable = changeableSpecOf(choices, m_sitePackages.site());
    const auto kind = changeable ? changeable->kind : RequestedSpec::Kind::Wherever;
    Spec own = changeable ? *changeable->spec : Spec{package.name};
    m_encoded.append({std::make_shared<Spec>(withEveryValue(own, package)), kind});
    own.settings.removeIf(isPlainVariant);
    m_premises = {package.name, textOf(own, kind), textOf(m_sitePackages.site(), package.name)};
    for (const RequestedSpec& requested : outcome.solver.request()) {
        if (&requested == changeable)
            continue;
        m_encoded.append({requested.spec, requested.kind});
        m_premises.append(textOf(*requested.spec, requested.kind));
    }
}

bool ChoiceSolver::catchUpWith(const ChoiceSolver& newer) {
    if (m_premises != newer.m_premises || m_depth != newer.m_depth ||
        !settingsIn(*m_encoded.first().spec).contains(settingsIn(*newer.m_encoded.first().spec)) ||
        !m_sitePackages.catchUpWith(newer.m_sitePackages))
        return false;
    m_written = newer.m_written;
    m_inUse.clear();
    return true;
}

QList<UserConstraint> ChoiceSolver::constraintsIn(const Outcome& outcome, const Choices& choices) {
    const RequestedSpec* changeable = changeableSpecOf(choices, m_sitePackages.site());
    QList<UserConstraint> constraints;
    qsizetype others = 0;
    for (const RequestedSpec& requested : outcome.solver.request()) {
        const auto encoded = constraintsOf(m_encoded.at(&requested == changeable ? 0 : ++others));
        for (UserConstraint constraint : constraintsOf(requested)) {
            constraint.assumption = findBy(encoded, labelOf, labelOf(constraint))->assumption;
            m_inUse.insert(constraint.assumption);
            constraints.append(constraint);
        }
    }
    return constraints;
}

const RequestedSpec& ChoiceSolver::find(const Spec& spec, RequestedSpec::Kind kind) {
    const auto [place, isNew] = m_probes.try_emplace(textOf(spec, kind), m_encoded.size());
    if (isNew) {
        m_feasibility.reset();
        m_encoded.append({std::make_shared<Spec>(spec), kind});
    }
    return m_encoded.at(place->second);
}

Assumption ChoiceSolver::probe(const Spec& spec, RequestedSpec::Kind kind) {
    return *m_inUse.insert(constraintsOf(find(spec, kind)).first().assumption);
}

void ChoiceSolver::expect(const Spec& spec, RequestedSpec::Kind kind) {
    find(spec, kind);
}

FeasibilitySolver& ChoiceSolver::feasibility(const Outcome& outcome) {
    const QSet<QString>& read = outcome.solver.estimator().scope().read;
    if (!m_feasibility || !m_feasibility->estimator().scope().read.contains(read)) {
        m_feasibility.reset();
        m_estimated = m_written + filtered(m_encoded, &RequestedSpec::isProbe);
        ScopeEstimator estimator(m_sitePackages, m_estimated);
        QStringList names = read.values();
        names.sort();
        estimator.widen(names);
        m_feasibility.emplace(m_sitePackages, m_encoded, estimator, m_depth);
    }
    Assumptions unused;
    for (const RequestedSpec& requested : std::as_const(m_encoded)) {
        for (const UserConstraint& constraint : constraintsOf(requested)) {
            if (!m_inUse.contains(constraint.assumption))
                unused.append(constraint.assumption);
        }
    }
    m_feasibility->leaveOut(unused);
    return *m_feasibility;
}

std::unique_ptr<ChoiceSolver> WarmSolvers::take(const QString& part,
                                                std::unique_ptr<ChoiceSolver> cold) {
    std::unique_lock lock(m_mutex);
    std::unique_ptr<ChoiceSolver> warm = std::move(m_solvers[part]);
    lock.unlock();
    return warm && warm->catchUpWith(*cold) ? std::move(warm) : std::move(cold);
}

void WarmSolvers::keep(const QString& part, std::unique_ptr<ChoiceSolver> solver) {
    const std::scoped_lock lock(m_mutex);
    if (!solver->stopSource().stop_requested())
        std::swap(m_solvers[part], solver);
}

} // namespace cairn::spack
