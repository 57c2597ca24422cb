#pragma once

#include "core/spack/solve/graph_variables.h"

#include <array>

namespace cairn::spack {

/// LazyConstraints enforces three properties: the graph is grounded (see grounding.h), it has no
/// cycle, and two nodes of one name never meet. Violations are rare and the full encodings are
/// large, so clauses are added only when a model violates a property. Every valid graph satisfies
/// the added clauses, so earlier cores and lower bounds remain true.
class LazyConstraints {
public:
    explicit LazyConstraints(GraphVariables& variables);

    /// Checks the latest model. Returns true if it added clauses, and the caller must solve again.
    bool addViolated();

private:
    bool breakCycles();
    bool arePresentTogether(const std::vector<Candidate*>& duplicates) const;
    void keepApart(const std::vector<Candidate*>& duplicates);
    void keepSidesApart(const std::array<std::vector<const Candidate*>, 2>& sides);

    GraphVariables& m_variables;
    Literal m_acyclic;
    Literal m_unified;
    QSet<QString> m_keptApart;
};

} // namespace cairn::spack
