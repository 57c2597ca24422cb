#pragma once

#include <QHash>

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

namespace cairn::spack {

/// A variable's number, or minus that for its negation.
using Literal = int;
using Literals = std::vector<Literal>;

inline constexpr Literal yes = 1;
inline constexpr Literal no = -1;

/// Clauses and gates over an incremental SAT solver. CaDiCaL stops here.
class Formula {
public:
    /// Once a stop is requested, nothing is satisfiable.
    explicit Formula(std::stop_token stop);
    ~Formula();
    Q_DISABLE_COPY_MOVE(Formula)

    /// The search tries the oldest variable first, and false before true.
    Literal fresh() { return ++m_variables; }
    void tryFirst(Literal literal) { m_phases.push_back(literal); }

    /// At least one holds.
    void require(std::span<const Literal> clause);
    void require(std::initializer_list<Literal> clause) { require(std::span(clause)); }
    void requireIf(Literal condition, Literals clause);
    void atMostOne(const Literals& literals, Literal condition = yes);

    /// Literals that are equivalent to their names. Equal questions get the same one.
    Literal both(Literal a, Literal b);
    Literal either(Literal a, Literal b) { return -both(-a, -b); }
    Literal all(Literals literals);
    Literal any(Literals literals);

    bool solve(const Literals& assumed);

    /// After a success, and until the next solve().
    bool holds(Literal literal) const;

    /// After a failure: whether the assumption was part of its cause.
    bool failed(Literal assumption) const;

    /// True if the clauses alone are known to imply it.
    bool isCertain(Literal literal) const;

private:
    struct Engine;

    std::unique_ptr<Engine> m_engine;
    int m_variables = yes;
    int m_declared = 0;
    Literals m_pending; ///< Clauses, each ended by 0.
    Literals m_phases;
    QHash<std::pair<Literal, Literal>, Literal> m_pairs;
};

} // namespace cairn::spack
