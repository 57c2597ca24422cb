#pragma once

#include "core/spack/solve/lazy_constraints.h"
#include "core/spack/solve/rules.h"
#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// An Encoding is a request as one SAT instance, over the packages of a scope.
///
/// A package outside the scope is unloaded: it has no dependencies and no rules, and is assumed to
/// satisfy any constraint. So a real graph, cut off at its unloaded nodes, is a model, and loading
/// more cannot undo a refusal. Conversely, a model with no unloaded node has met every rule of
/// every node, and is a real graph.
///
/// The exception is a ^dependency, whose route may run through an unloaded package and be lost in
/// the cut. For the ^dependencies of the request, a refusal is final only if it does not rest on
/// anchored(). A ^ inside a package's depends_on or requires sees only loaded routes.
class Encoding {
public:
    Encoding(SitePackages& sitePackages, const Request& request, const Scope& scope,
             GraphVariables::Purpose purpose);

    GraphVariables& variables() { return m_variables; }

    /// These selectors are for Purpose::Asking. closed() forbids all unloaded candidates.
    /// anchored() makes each ^dependency of the request use a route through loaded packages.
    /// everyRule() switches on every assumption that is not a user constraint.
    Literal closed() const { return m_closed; }
    Literal anchored() const { return m_anchored; }
    Literal everyRule() const { return m_everyRule; }

    /// Solves, and adds lazy constraints until a model violates none or no model is left.
    bool solve(const Literals& assumed);

    /// The same, for a caller to whom any model will do. See Formula::solveNearby().
    bool hasModel(const Literals& assumed);

    /// Finds the model that Spack would prefer, or for Purpose::Selecting one with the most roots.
    /// The optimum of each cost is fixed by permanent clauses, so the instance can answer no other
    /// question afterwards.
    bool optimise();

    /// These read the latest model. solution() may be called only if unloadedInUse() is empty.
    QStringList unloadedInUse() const;
    QList<bool> pickedRoots() const;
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
