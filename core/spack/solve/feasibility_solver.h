#pragma once

#include "core/spack/solve/encoding.h"
#include "core/spack/solve/scope_estimator.h"

namespace cairn::spack {

/// Answers many questions of what is possible from one incremental instance, and reads more
/// packages only when an answer depends on them.
class FeasibilitySolver {
public:
    enum class Depth {
        OwnRules,    ///< Only the packages that the request names are looked at.
        KnownRoutes, ///< A ^dependency has to hang on a route through packages that are read
                     ///< anyway.
        Everything,
    };

    /// Some of the user's wishes, under all the rules but a few.
    struct Question {
        Assumptions constraints;
        Assumptions waived;
    };

    FeasibilitySolver(SitePackages& sitePackages, const Request& request, ScopeEstimator estimator,
                      Depth depth);

    const ScopeEstimator& estimator() const { return m_estimator; }

    /// Asking many at once is faster.
    QList<bool> arePossible(const QList<Question>& questions);
    bool isPossible(const Question& question) { return arePossible({question}).first(); }

    /// For an impossible question: wishes and rules that cannot hold together, and that can if any
    /// one is left out. Wishes come first, and the later ones are the likelier to be blamed.
    Assumptions conflictIn(const Question& question);

private:
    /// Just these premises, or these and every rule.
    struct Attempt {
        Assumptions assumptions;
        bool everyRule = false;
    };

    Attempt attemptFor(const Question& question);
    std::optional<bool> decide(const Attempt& attempt);
    bool settle(const Attempt& attempt);
    Assumptions failedAmong(const Assumptions& assumptions);
    void encode();

    SitePackages& m_sitePackages;
    const Request& m_request;
    ScopeEstimator m_estimator;
    const Depth m_depth;
    std::unique_ptr<Encoding> m_encoding;
    QStringList m_unread;
    bool m_needsRoutes = false;
};

} // namespace cairn::spack
