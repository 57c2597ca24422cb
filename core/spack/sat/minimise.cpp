#include "core/spack/sat/minimise.h"

#include <algorithm>

namespace cairn::spack {
namespace {

/// The lowest rung of a ladder that has not been paid for in full.
class Climber {
public:
    Climber(Formula& formula, Ladder ladder) : m_ladder(std::move(ladder)) { pay(formula, 0); }

    bool isDone() const { return m_weight == 0; }
    Literal literal() const { return m_literal; }
    int weight() const { return m_weight; }

    void pay(Formula& formula, int amount) {
        m_weight -= amount;
        while (m_weight == 0 && m_next < m_ladder.rungs.size()) {
            const Ladder::Rung& rung = m_ladder.rungs[m_next++];
            if (formula.isCertain(-rung.literal) || formula.isCertain(-m_ladder.counts))
                return;
            if (formula.isCertain(rung.literal) && formula.isCertain(m_ladder.counts))
                continue;
            m_literal = formula.both(m_ladder.counts, rung.literal);
            m_weight = rung.weight;
        }
    }

private:
    Ladder m_ladder;
    size_t m_next = 0;
    Literal m_literal = no;
    int m_weight = 0;
};

/// Literal k follows from more than k of the inputs holding.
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

/// One of a core's rungs has to be paid for. The ladder that is returned charges for each other.
Ladder relax(Formula& formula, const std::vector<Climber*>& core) {
    Literals literals;
    int least = core.front()->weight();
    for (const Climber* climber : core) {
        literals.push_back(climber->literal());
        least = std::min(least, climber->weight());
    }
    formula.require(literals);
    for (Climber* climber : core)
        climber->pay(formula, least);
    Ladder others;
    const Literals counts = countOf(formula, literals);
    for (const Literal count : std::span(counts).subspan(1))
        others.rungs.push_back({count, least});
    return others;
}

} // namespace

bool minimise(Formula& formula, const Cost& cost,
              const std::function<bool(const Literals&)>& solve) {
    std::vector<Climber> climbers;
    Literals assumptions;
    // New ladders wait until the others can be satisfied, which keeps the cores small.
    for (Cost waiting = cost; !waiting.empty();) {
        for (Ladder& ladder : std::exchange(waiting, {}))
            climbers.emplace_back(formula, std::move(ladder));
        while (true) {
            std::erase_if(climbers, std::mem_fn(&Climber::isDone));
            assumptions.clear();
            for (const Climber& climber : climbers)
                assumptions.push_back(-climber.literal());
            if (assumptions.empty() || solve(assumptions))
                break;
            std::vector<Climber*> core;
            for (Climber& climber : climbers) {
                if (formula.failed(-climber.literal()))
                    core.push_back(&climber);
            }
            if (core.empty())
                return false;
            if (Ladder others = relax(formula, core); !others.rungs.empty())
                waiting.push_back(std::move(others));
        }
    }
    for (const Literal literal : assumptions)
        formula.require({literal});
    return true;
}

} // namespace cairn::spack
