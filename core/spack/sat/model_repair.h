#pragma once

#include "core/spack/sat/formula.h"

#include <queue>

namespace cairn::spack {

/// ModelRepair changes a model until it meets other assumptions. It looks only at the clauses that
/// a flipped variable may have broken, while a SAT solver assigns every variable again. The search
/// is greedy, so a failure proves nothing.
class ModelRepair {
public:
    /// Each clause ends with 0. The clauses must outlive this object, and may only be added to.
    explicit ModelRepair(const Literals& clauses) : m_clauses(clauses) {}

    /// Takes a model of all the clauses, by variable, which was found under `assumed`.
    void adopt(std::vector<bool> values, const Literals& assumed);

    /// Returns true if the model now meets the assumptions and all the clauses, which have this
    /// many variables. It starts from the latest model, and then from the one that was adopted
    /// under the same last assumption.
    bool repair(const Literals& assumed, int variables);

    bool holds(Literal literal) const { return m_model.values[std::abs(literal)] == (literal > 0); }

private:
    using Clause = size_t; ///< The place of its first literal.

    struct Model {
        std::vector<bool> values;
        Literals assumed;
        size_t satisfied = 0; ///< It meets the clauses before this place.
    };

    /// A step of the trail holds a variable at its value, flips it, or does both.
    struct Step {
        int variable;
        bool flips;
        bool pins;
    };

    void indexClauses(int variables);
    std::vector<Clause>& clausesWith(Literal literal);
    std::span<const Literal> literalsOf(Clause clause) const;
    bool isBroken(Clause clause) const;

    bool repairLatest(const Literals& assumed);
    bool assume(const Literals& assumed);
    void set(Literal literal, bool pins = true);
    bool propagate();
    bool mendBroken();
    Literal bestLiteralOf(Clause clause);
    void undoTo(size_t steps);

    const Literals& m_clauses;
    std::vector<std::vector<Clause>> m_occurrences;
    size_t m_indexed = 0; ///< The clauses before this place are in `m_occurrences`.
    Model m_model;
    QHash<Literal, Model> m_adopted;

    std::vector<bool> m_isPinned;
    std::vector<Step> m_trail;
    std::vector<Clause> m_suspects; ///< These have lost a true literal.
    /// These leave a choice. A gate is defined before it is used, so the oldest comes first.
    std::priority_queue<Clause, std::vector<Clause>, std::greater<>> m_broken;
};

} // namespace cairn::spack
