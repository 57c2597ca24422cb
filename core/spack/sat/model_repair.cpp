#include "core/spack/sat/model_repair.h"

#include <algorithm>

namespace cairn::spack {

void ModelRepair::adopt(std::vector<bool> values, const Literals& assumed) {
    m_model = m_adopted[assumed.back()] = {std::move(values), assumed, m_clauses.size()};
}

bool ModelRepair::repair(const Literals& assumed, int variables) {
    if (m_adopted.isEmpty())
        return false;
    indexClauses(variables);
    if (repairLatest(assumed))
        return true;
    if (!m_adopted.contains(assumed.back()))
        return false;
    m_model = m_adopted[assumed.back()];
    return repairLatest(assumed);
}

/// A failure leaves the model as it was.
bool ModelRepair::repairLatest(const Literals& assumed) {
    m_model.values.resize(m_isPinned.size());
    for (Clause clause = m_model.satisfied; clause < m_indexed;
         clause += literalsOf(clause).size() + 1)
        m_suspects.push_back(clause);
    if (!assume(assumed) || !propagate() || !mendBroken()) {
        undoTo(0);
        m_broken = {};
        return false;
    }
    for (const Step& step : std::exchange(m_trail, {}))
        m_isPinned[step.variable] = false;
    m_model.assumed = assumed;
    m_model.satisfied = m_indexed;
    return true;
}

void ModelRepair::indexClauses(int variables) {
    m_isPinned.resize(variables + 1);
    m_occurrences.resize(2 * m_isPinned.size());
    while (m_indexed < m_clauses.size()) {
        const std::span<const Literal> literals = literalsOf(m_indexed);
        for (const Literal literal : literals)
            clausesWith(literal).push_back(m_indexed);
        m_indexed += literals.size() + 1;
    }
}

std::vector<ModelRepair::Clause>& ModelRepair::clausesWith(Literal literal) {
    return m_occurrences[(2 * std::abs(literal)) + (literal < 0 ? 1 : 0)];
}

std::span<const Literal> ModelRepair::literalsOf(Clause clause) const {
    const std::span rest = std::span(m_clauses).subspan(clause);
    return {rest.begin(), std::ranges::find(rest, 0)};
}

bool ModelRepair::isBroken(Clause clause) const {
    return std::ranges::none_of(literalsOf(clause), [this](Literal one) { return holds(one); });
}

/// A selector that is no longer assumed is switched off, so that its constraint is out of the way.
bool ModelRepair::assume(const Literals& assumed) {
    set(yes);
    for (const Literal literal : assumed) {
        if (m_isPinned[std::abs(literal)] && !holds(literal))
            return false;
        set(literal);
    }
    for (const Literal former : m_model.assumed) {
        if (former > 0 && !m_isPinned[former])
            set(-former, false);
    }
    return true;
}

void ModelRepair::set(Literal literal, bool pins) {
    const int variable = std::abs(literal);
    m_trail.push_back({variable, !holds(literal), pins && !m_isPinned[variable]});
    m_isPinned[variable] = m_isPinned[variable] || pins;
    if (holds(literal))
        return;
    m_model.values[variable].flip();
    std::ranges::copy(clausesWith(-literal), std::back_inserter(m_suspects));
}

/// Sets each literal that is the last hope of a broken clause. False if some clause has none.
bool ModelRepair::propagate() {
    const auto isFree = [this](Literal literal) { return !m_isPinned[std::abs(literal)]; };
    while (!m_suspects.empty()) {
        const Clause clause = m_suspects.back();
        m_suspects.pop_back();
        if (!isBroken(clause))
            continue;
        const std::span<const Literal> literals = literalsOf(clause);
        const auto free = std::ranges::count_if(literals, isFree);
        if (free == 0)
            return false;
        if (free == 1)
            set(*std::ranges::find_if(literals, isFree));
        else
            m_broken.push(clause);
    }
    return true;
}

/// A choice that fails at once is taken back and ruled out. No earlier choice is taken back.
bool ModelRepair::mendBroken() {
    while (!m_broken.empty()) {
        const Clause clause = m_broken.top();
        if (!isBroken(clause)) {
            m_broken.pop();
            continue;
        }
        const Literal literal = bestLiteralOf(clause);
        if (literal == 0)
            return false;
        const size_t steps = m_trail.size();
        set(literal);
        if (propagate())
            continue;
        undoTo(steps);
        set(-literal);
    }
    return true;
}

/// A gate follows its inputs, in the first clause that can make it true. Otherwise it is best to
/// switch something off, which needs nothing further. Returns 0 if every literal is pinned.
Literal ModelRepair::bestLiteralOf(Clause clause) {
    const auto rank = [&](Literal literal) {
        const bool isDefinedHere = literal > 0 && clausesWith(literal).front() == clause;
        return std::tuple(!m_isPinned[std::abs(literal)], isDefinedHere, literal < 0,
                          std::abs(literal));
    };
    const Literal best = std::ranges::max(literalsOf(clause), {}, rank);
    return m_isPinned[std::abs(best)] ? 0 : best;
}

void ModelRepair::undoTo(size_t steps) {
    m_suspects.clear();
    for (; m_trail.size() > steps; m_trail.pop_back()) {
        const Step& step = m_trail.back();
        if (step.flips)
            m_model.values[step.variable].flip();
        if (step.pins)
            m_isPinned[step.variable] = false;
    }
}

} // namespace cairn::spack
