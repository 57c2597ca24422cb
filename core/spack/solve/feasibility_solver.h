#pragma once

#include "core/spack/solve/encoding.h"
#include "core/spack/solve/scope_estimator.h"

namespace cairn::spack {

/// FeasibilitySolver answers many yes-or-no questions from one incremental instance, in which each
/// assumption has a selector. It loads more packages only when an answer depends on them. The
/// request must outlive it.
class FeasibilitySolver {
public:
    /// The depth trades exactness for speed. With OwnRules, a yes may be wrong. With KnownRoutes, a
    /// no may be wrong.
    enum class Depth {
        OwnRules,    ///< Only the first package of each requested spec is loaded.
        KnownRoutes, ///< No package is loaded just to find a route to a ^dependency.
        Everything,
    };

    /// A Question asks whether some user constraints can hold under all the rules that are not
    /// waived.
    struct Question {
        Assumptions constraints;
        Assumptions waived;
    };

    FeasibilitySolver(SitePackages& sitePackages, const Request& request, ScopeEstimator estimator,
                      Depth depth);

    const ScopeEstimator& estimator() const { return m_estimator; }

    /// From now on, answers as if the request did not have these user constraints. A constraint
    /// that a question merely does not list may still be met, and so set a sticky variant.
    void leaveOut(const Assumptions& constraints);

    /// Asking many questions at once is faster, because they share each round of loading.
    QList<bool> arePossible(const QList<Question>& questions);
    bool isPossible(const Question& question) { return arePossible({question}).first(); }

    /// Returns a minimal unsatisfiable core: user constraints, and then rules, that cannot hold
    /// together but can if any one is left out. Earlier constraints are dropped first, so later
    /// ones are more likely to be blamed. The result is empty if the question is possible.
    Assumptions conflictIn(const Question& question);

private:
    /// An Attempt switches on these assumptions, and also every rule if `everyRule` is set.
    struct Attempt {
        Assumptions assumptions;
        bool everyRule = false;
    };

    Attempt attemptFor(const Question& question);
    std::optional<bool> decide(const Attempt& attempt);
    bool settle(const Attempt& attempt);
    Assumptions failedAmong(const Assumptions& assumptions);
    const Assumptions* knownCoreIn(const Question& question) const;
    void encode();

    SitePackages& m_sitePackages;
    const Request& m_request;
    ScopeEstimator m_estimator;
    const Depth m_depth;
    std::unique_ptr<Encoding> m_encoding;
    Assumptions m_leftOut;
    Literals m_switchedOff;     ///< These are the negated selectors of `m_leftOut`.
    QList<Assumptions> m_cores; ///< These have been found in the present encoding.
    QStringList m_unread;
    bool m_needsRoutes = false;
};

} // namespace cairn::spack
