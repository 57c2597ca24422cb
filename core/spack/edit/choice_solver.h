#pragma once

#include "core/spack/edit/choices.h"
#include "core/spack/solve/outcome.h"

#include <mutex>

namespace cairn::spack {

/// A ChoiceSolver holds the SAT instance in which the choices of one package are tried, and it
/// stays warm from one click to the next. The package's own spec is encoded with every value of
/// every variant, each under its selector. So a click changes only which selectors are assumed.
class ChoiceSolver {
public:
    /// Reads no package yet. It may outlive its arguments, but not the loader's cache.
    ChoiceSolver(const Package& package, const Choices& choices, const Outcome& outcome,
                 const PackageLoader& loader);
    Q_DISABLE_COPY_MOVE(ChoiceSolver)

    SitePackages& sitePackages() { return m_sitePackages; }

    /// Once a stop is requested here, the solver is of no further use.
    std::stop_source stopSource() const { return m_stop; }

    /// Takes over the request and the files of a solver that has not been used, unless more has
    /// changed than the variants in the package's own spec.
    bool catchUpWith(const ChoiceSolver& newer);

    /// Returns the constraints of the request, each with the assumption that it has here.
    QList<UserConstraint> constraintsIn(const Outcome& outcome, const Choices& choices);

    /// Returns the assumption that switches a probe on. All probes must be asked for before
    /// feasibility() is called.
    Assumption probe(const Spec& spec, RequestedSpec::Kind kind);

    /// Encodes a probe that the next click may need, so that the instance can serve that click too.
    void expect(const Spec& spec, RequestedSpec::Kind kind);

    /// Returns the instance, which is encoded only if it lacks a probe or a package of the outcome.
    /// It answers as if it had only the constraints and the probes that have been asked for.
    FeasibilitySolver& feasibility(const Outcome& outcome);

private:
    const RequestedSpec& find(const Spec& spec, RequestedSpec::Kind kind);

    std::stop_source m_stop;
    PackageLoader m_loader;
    Request m_written;
    SitePackages m_sitePackages;
    FeasibilitySolver::Depth m_depth;
    Request m_encoded;      ///< The own spec with all its values, the other specs, and the probes.
    QStringList m_premises; ///< All else that the instance rests on, besides the packages.
    std::map<QString, qsizetype> m_probes; ///< The place in `m_encoded`, by the probe's text.
    QSet<Assumption> m_inUse;
    Request m_estimated; ///< The instance's estimator points into these specs.
    std::optional<FeasibilitySolver> m_feasibility;
};

/// Keeps the solvers of the latest forms. Thread-safe.
class WarmSolvers {
public:
    /// Returns a kept solver that can stand in for `cold`, or else `cold` itself. Each of a form's
    /// solvers has a `part` of its own.
    std::unique_ptr<ChoiceSolver> take(const QString& part, std::unique_ptr<ChoiceSolver> cold);
    void keep(const QString& part, std::unique_ptr<ChoiceSolver> solver);

private:
    std::mutex m_mutex;
    std::map<QString, std::unique_ptr<ChoiceSolver>> m_solvers;
};

} // namespace cairn::spack
