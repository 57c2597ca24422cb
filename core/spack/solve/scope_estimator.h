#pragma once

#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Guesses which packages a solution will need, by following first choices. A good guess saves
/// rounds of solving, and a bad one changes no verdict.
class ScopeEstimator {
public:
    ScopeEstimator(SitePackages& sitePackages, const Request& request);

    const Scope& scope() const { return m_scope; }

    /// Adds packages that a solution has turned out to use, and what they are likely to need.
    void widen(const QStringList& names);

    /// Adds all that could be linked or run by a root, under any condition.
    void readEveryRoute();

private:
    void follow(QList<const Spec*> specs);
    QString packageFor(const Spec& spec) const;
    QList<const Spec*> likelyNeeds(const Package& package, const Spec& spec);

    SitePackages* m_sitePackages;
    QStringList m_roots;
    QMultiHash<QString, const Spec*> m_named; ///< What the request says of each package.
    QSet<QString> m_guessed;
    Scope m_scope;
};

} // namespace cairn::spack
