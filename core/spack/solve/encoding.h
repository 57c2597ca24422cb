#pragma once

#include "core/spack/solve/lazy_constraints.h"
#include "core/spack/solve/rules.h"
#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// A request as one SAT instance. Packages outside the scope are taken to fit anything, so what
/// it refuses is impossible, and what it finds is real if it uses none of them.
class Encoding {
public:
    Encoding(SitePackages& sitePackages, const Request& request, const Scope& scope,
             GraphVariables::Purpose purpose);

    GraphVariables& variables() { return m_variables; }

    /// For Purpose::Asking. Assuming these keeps a solution off the frontier, keeps each ^ on a
    /// known route, and puts every premise but the user's in force.
    Literal closed() const { return m_closed; }
    Literal anchored() const { return m_anchored; }
    Literal everyRule() const { return m_everyRule; }

    bool solve(const Literals& assumed);

    /// For Purpose::Choosing: finds the solution that Spack would prefer.
    bool optimise();

    /// Of the latest solution. It has to be off the frontier to be read out.
    QStringList unloadedInUse() const;
    Solution solution();

private:
    qsizetype readOut(Candidate& node, Solution& solution,
                      QHash<const Candidate*, qsizetype>& done);

    GraphVariables m_variables;
    LazyConstraints m_lazyConstraints;
    Literal m_closed = no;
    Literal m_anchored = yes;
    Literal m_everyRule = yes;
    Cost m_requirements;
};

} // namespace cairn::spack
