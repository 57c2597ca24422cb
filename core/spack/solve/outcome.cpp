#include "core/spack/solve/outcome.h"

#include "core/base/lists.h"

namespace cairn::spack {

Outcome::Outcome(PackageLoader& loader, const Site& site, const Request& request)
    : sitePackages(loader, site, request),
      solver(sitePackages, request),
      solution(solver.solve()) {}

Outcomes solveEnvironment(const Environment& environment, PackageLoader& loader) {
    using Unify = Environment::Unify;
    const Request& request = environment.request;
    const Unify unify = environment.unify;
    loader.packageCache().countSolve();
    const auto isRoot = [](const RequestedSpec& requested) {
        return requested.kind == RequestedSpec::Kind::Root;
    };
    const Request others = filtered(request, std::not_fn(isRoot));
    const auto solved = [&](const Request& roots) {
        return std::make_shared<Outcome>(loader, environment.site, roots + others);
    };
    Request left = filtered(request, isRoot);
    if (left.isEmpty())
        return {};
    if (unify != Unify::Never) {
        if (const auto together = solved(left); together->solution || unify == Unify::Always)
            return {together};
    }
    Outcomes outcomes;
    while (!left.isEmpty() && !loader.context().stop.stop_requested()) {
        Request group{left.takeFirst()};
        auto outcome = solved(group);
        if (unify == Unify::WhenPossible && outcome->solution) {
            left.removeIf([&](const RequestedSpec& requested) {
                const auto larger = solved(Request(group) << requested);
                if (larger->solution) {
                    group.append(requested);
                    outcome = larger;
                }
                return outcome == larger;
            });
        }
        outcomes.append(outcome);
    }
    return outcomes;
}

} // namespace cairn::spack
