#pragma once

#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// ScopeEstimator guesses which packages a solution will need, by following preferred versions,
/// default variants and preferred providers. A good guess saves rounds of solving. A package that
/// it misses is loaded when a model uses the package.
class ScopeEstimator {
public:
    ScopeEstimator(SitePackages& sitePackages, const Request& request);

    const Scope& scope() const { return m_scope; }

    /// Adds packages that a model has used, and the packages that they are likely to need.
    void widen(const QStringList& names);

    /// Adds every package that a root could link or run, at any depth and under any condition.
    void readEveryRoute();

private:
    void follow(QList<const Spec*> specs);
    QString packageFor(const Spec& spec) const;
    QList<const Spec*> likelyNeeds(const Package& package, const Spec& spec);

    SitePackages* m_sitePackages;
    QStringList m_roots;
    QMultiHash<QString, const Spec*> m_named; ///< These are the request's specs, by package.
    QSet<QString> m_guessed; ///< These configurations have been followed, and are not repeated.
    Scope m_scope;
};

} // namespace cairn::spack
