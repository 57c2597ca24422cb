// This folder holds the SAT machinery, and knows nothing of Spack. Formula builds clauses and gates
// over CaDiCaL, and minimise() solves weighted MaxSAT on a Formula. No other folder sees CaDiCaL's
// types.
//
// Three invariants hold. Clauses are only added, so a clause that must be switched off needs a
// selector literal. A gate is equivalent to its inputs in both directions, so it can be used in
// either polarity. The same calls in the same order give the same model, so the order in which
// variables and clauses are made is part of the behaviour.
#pragma once

#include <QHash>

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

namespace cairn::spack {

/// A literal is a variable's number, or minus that number for its negation, as in DIMACS.
using Literal = int;
using Literals = std::vector<Literal>;

/// Variable 1 is fixed to true. Clauses and gates fold these two constants away.
inline constexpr Literal yes = 1;
inline constexpr Literal no = -1;

/// A Formula is a set of clauses over an incremental SAT solver. New clauses are buffered until the
/// next solve(), so a caller can read a model while it adds clauses against that model.
class Formula {
public:
    /// Once a stop is requested, solve() returns false and failed() blames no assumption.
    explicit Formula(std::stop_token stop);
    ~Formula();
    Q_DISABLE_COPY_MOVE(Formula)

    /// Makes a variable. Until conflicts reorder them, the search decides the oldest variable
    /// first, and tries false before true. tryFirst() sets another phase for a variable.
    Literal fresh() { return ++m_variables; }
    void tryFirst(Literal literal) { m_phases.push_back(literal); }

    /// Adds a clause. The forms with a condition apply only when the condition holds.
    void require(std::span<const Literal> clause);
    void require(std::initializer_list<Literal> clause) { require(std::span(clause)); }
    void requireIf(Literal condition, Literals clause);
    void atMostOne(const Literals& literals, Literal condition = yes);

    /// These return Tseitin gates. both() and either() return the same gate for the same inputs.
    /// all() and any() make a new gate on each call if they have more than three inputs.
    Literal both(Literal a, Literal b);
    Literal either(Literal a, Literal b) { return -both(-a, -b); }
    Literal all(Literals literals);
    Literal any(Literals literals);

    /// Returns true if the clauses and the assumed literals have a model.
    bool solve(const Literals& assumed);

    /// Gives the same answer as solve(), and much faster if a small change to one of its earlier
    /// models will do. Its model need not follow the order that fresh() describes. There must be an
    /// assumption, and the last one should be what the question is about.
    bool solveNearby(const Literals& assumed);

    /// Reads the model of the latest solve(), which must have succeeded. The literal's variable
    /// must have been made before that solve().
    bool holds(Literal literal) const;

    /// After a failed solve(), tells whether the assumption is in the unsatisfiable core. The core
    /// need not be minimal.
    bool failed(Literal assumption) const;

    /// Returns true if the solver has already derived the literal from the clauses alone. False
    /// means only that this is not known.
    bool isCertain(Literal literal) const;

private:
    struct Engine;

    int m_variables = yes;
    int m_declared = 0;
    Literals m_clauses; ///< Each ends with 0.
    size_t m_given = 0; ///< The solver has seen the clauses before this place.
    Literals m_phases;
    QHash<std::pair<Literal, Literal>, Literal> m_pairs;
    std::unique_ptr<Engine> m_engine;
};

} // namespace cairn::spack
