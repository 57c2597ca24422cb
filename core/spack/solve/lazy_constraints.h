#pragma once

#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Keeps a solution free of cycles, and of two nodes of one name where they would meet. Both are
/// rare and dear to encode, so their clauses are added only when a solution shows the need.
class LazyConstraints {
public:
    explicit LazyConstraints(GraphVariables& variables);

    /// Looks at the latest solution. True if it has had to rule that out.
    bool addViolated();

private:
    bool breakCycles();
    bool arePresentTogether(const std::vector<Candidate*>& twins) const;
    void keepApart(const std::vector<Candidate*>& twins);

    GraphVariables& m_variables;
    Literal m_acyclic;
    Literal m_unified;
    QSet<QString> m_keptApart;
};

} // namespace cairn::spack
