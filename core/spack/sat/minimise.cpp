#include "core/spack/sat/minimise.h"

#include <algorithm>

namespace cairn::spack {
namespace {

/// A CostCursor points at the lowest level of a term whose weight is not yet wholly in the lower
/// bound. Only that level needs an assumption: if it is false, all higher levels are false too.
class CostCursor {
public:
    CostCursor(Formula& formula, CostTerm term) : m_term(std::move(term)) { pay(formula, 0); }

    bool isDone() const { return m_weight == 0; }
    Literal literal() const { return m_literal; }
    int weight() const { return m_weight; }

    /// Moves `amount` of the weight into the lower bound, and advances if none is left. A level
    /// that is certainly true is a constant and is skipped. One that is certainly false ends the
    /// term.
    void pay(Formula& formula, int amount) {
        m_weight -= amount;
        while (m_weight == 0 && m_next < m_term.levels.size()) {
            const CostTerm::Level& level = m_term.levels[m_next++];
            if (formula.isCertain(-level.literal) || formula.isCertain(-m_term.counts))
                return;
            if (formula.isCertain(level.literal) && formula.isCertain(m_term.counts))
                continue;
            m_literal = formula.both(m_term.counts, level.literal);
            m_weight = level.weight;
        }
    }

private:
    CostTerm m_term;
    size_t m_next = 0;
    Literal m_literal = no;
    int m_weight = 0;
};

/// Builds a totalizer: output k, counted from 0, is implied when more than k inputs hold. The
/// converse is not needed, because the outputs are only ever assumed false.
Literals countOf(Formula& formula, std::span<const Literal> inputs) {
    if (inputs.size() == 1)
        return {inputs.front()};
    const Literals left = countOf(formula, inputs.first(inputs.size() / 2));
    const Literals right = countOf(formula, inputs.subspan(inputs.size() / 2));
    Literals sums(inputs.size());
    std::ranges::generate(sums, [&] { return formula.fresh(); });
    for (size_t i = 0; i <= left.size(); ++i) {
        for (size_t j = i == 0 ? 1 : 0; j <= right.size(); ++j)
            formula.require(
                {i == 0 ? no : -left[i - 1], j == 0 ? no : -right[j - 1], sums[i + j - 1]});
    }
    return sums;
}

/// At least one literal of a core holds, so the core's least weight moves from each of its cursors
/// into the lower bound, once. The returned term charges that weight again for each further literal
/// of the core that holds. The cost of every model is thus unchanged.
CostTerm relax(Formula& formula, const std::vector<CostCursor*>& core) {
    Literals literals;
    int least = core.front()->weight();
    for (const CostCursor* cursor : core) {
        literals.push_back(cursor->literal());
        least = std::min(least, cursor->weight());
    }
    formula.require(literals);
    for (CostCursor* cursor : core)
        cursor->pay(formula, least);
    CostTerm others;
    const Literals counts = countOf(formula, literals);
    for (const Literal count : std::span(counts).subspan(1))
        others.levels.push_back({count, least});
    return others;
}

} // namespace

bool minimise(Formula& formula, const Cost& cost,
              const std::function<bool(const Literals&)>& solve) {
    std::vector<CostCursor> cursors;
    Literals assumed;
    // The terms that relax() makes wait until the current assumptions are satisfiable. This is
    // weight-aware core extraction, and it keeps the cores small.
    for (Cost waiting = cost; !waiting.empty();) {
        for (CostTerm& term : std::exchange(waiting, {}))
            cursors.emplace_back(formula, std::move(term));
        while (true) {
            std::erase_if(cursors, std::mem_fn(&CostCursor::isDone));
            assumed.clear();
            for (const CostCursor& cursor : cursors)
                assumed.push_back(-cursor.literal());
            if (assumed.empty() || solve(assumed))
                break;
            std::vector<CostCursor*> core;
            for (CostCursor& cursor : cursors) {
                if (formula.failed(-cursor.literal()))
                    core.push_back(&cursor);
            }
            if (core.empty())
                return false;
            if (CostTerm others = relax(formula, core); !others.levels.empty())
                waiting.push_back(std::move(others));
        }
    }
    for (const Literal literal : assumed)
        formula.require({literal});
    return true;
}

} // namespace cairn::spack
