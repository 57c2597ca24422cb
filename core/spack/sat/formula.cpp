#include "core/spack/sat/formula.h"

#include "core/spack/sat/model_repair.h"

#include <algorithm>
#include <cadical.hpp>

namespace cairn::spack {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;
constexpr size_t fewEnoughForPairs = 5;

} // namespace

struct Formula::Engine : CaDiCaL::Terminator {
    Engine(std::stop_token token, const Literals& clauses)
        : stop(std::move(token)), nearby(clauses) {}
    bool terminate() override { return stop.stop_requested(); }

    std::stop_token stop;
    CaDiCaL::Solver solver;
    ModelRepair nearby;
    int status = 0;
    bool isModelNearby = false;
};

Formula::Formula(std::stop_token stop)
    : m_engine(std::make_unique<Engine>(std::move(stop), m_clauses)) {
    // Cairn makes many easy calls, so the techniques that pay off on hard instances are off.
    // "phase" and "reverse" give the decision order that fresh() describes.
    for (const char* option : {"phase", "lucky", "elim", "walk", "rephase", "stabilize", "compact"})
        m_engine->solver.set(option, 0);
    m_engine->solver.set("reverse", 1);
    m_engine->solver.set("quiet", 1);
    m_engine->solver.set("profile", 0);
    m_engine->solver.connect_terminator(m_engine.get());
    m_clauses = {yes, 0};
}

Formula::~Formula() = default;

void Formula::require(std::span<const Literal> clause) {
    if (std::ranges::contains(clause, yes))
        return;
    std::ranges::remove_copy(clause, std::back_inserter(m_clauses), no);
    m_clauses.push_back(0);
}

void Formula::requireIf(Literal condition, Literals clause) {
    clause.push_back(-condition);
    require(clause);
}

/// A few literals get the pairwise encoding. More get the sequential encoding, in which `soFar` is
/// implied by each literal up to the current one.
void Formula::atMostOne(const Literals& literals, Literal condition) {
    if (literals.size() <= fewEnoughForPairs) {
        for (size_t i = 0; i < literals.size(); ++i) {
            for (size_t j = 0; j < i; ++j)
                require({-condition, -literals[i], -literals[j]});
        }
        return;
    }
    Literal earlier = no;
    for (const Literal literal : literals) {
        require({-condition, -earlier, -literal});
        const Literal soFar = fresh();
        require({-earlier, soFar});
        require({-literal, soFar});
        earlier = soFar;
    }
}

Literal Formula::both(Literal a, Literal b) {
    if (a == no || b == no || a == -b)
        return no;
    if (a == yes || b == yes || a == b)
        return a == yes ? b : a;
    Literal& gate = m_pairs[std::minmax(a, b)];
    if (gate == 0) {
        gate = fresh();
        m_clauses.insert(m_clauses.end(), {-gate, a, 0, -gate, b, 0, gate, -a, -b, 0});
    }
    return gate;
}

Literal Formula::all(Literals literals) {
    std::erase(literals, yes);
    std::ranges::sort(literals);
    literals.erase(std::ranges::unique(literals).begin(), literals.end());
    if (std::ranges::contains(literals, no))
        return no;
    if (literals.size() <= 3)
        return std::ranges::fold_left(literals, yes, std::bind_front(&Formula::both, this));
    const Literal gate = fresh();
    for (Literal& literal : literals) {
        require({-gate, literal});
        literal = -literal;
    }
    requireIf(-gate, std::move(literals));
    return gate;
}

Literal Formula::any(Literals literals) {
    std::ranges::transform(literals, literals.begin(), std::negate());
    return -all(std::move(literals));
}

bool Formula::solve(const Literals& assumed) {
    CaDiCaL::Solver& solver = m_engine->solver;
    if (m_declared != m_variables) {
        m_declared = m_variables;
        solver.reserve(m_variables);
    }
    while (m_given < m_clauses.size())
        solver.add(m_clauses[m_given++]);
    for (const Literal literal : std::exchange(m_phases, {}))
        solver.phase(literal);
    for (const Literal literal : assumed)
        solver.assume(literal);
    m_engine->status = m_engine->terminate() ? 0 : solver.solve();
    m_engine->isModelNearby = false;
    return m_engine->status == satisfiable;
}

bool Formula::solveNearby(const Literals& assumed) {
    if (m_engine->terminate() || !m_engine->nearby.repair(assumed, m_variables)) {
        if (!solve(assumed))
            return false;
        std::vector<bool> model(m_variables + 1);
        for (Literal variable = yes; variable <= m_variables; ++variable)
            model[variable] = holds(variable);
        m_engine->nearby.adopt(std::move(model), assumed);
    }
    m_engine->status = satisfiable;
    m_engine->isModelNearby = true;
    return true;
}

bool Formula::holds(Literal literal) const {
    if (m_engine->isModelNearby)
        return m_engine->nearby.holds(literal);
    // The sign of the answer for a negative literal differs between CaDiCaL's releases.
    return (m_engine->solver.val(std::abs(literal)) > 0) == (literal > 0);
}

bool Formula::failed(Literal assumption) const {
    return m_engine->status == unsatisfiable && m_engine->solver.failed(assumption);
}

bool Formula::isCertain(Literal literal) const {
    return literal == yes ||
           (std::abs(literal) <= m_declared && m_engine->solver.fixed(literal) > 0);
}

} // namespace cairn::spack
