#include "ui/refusals.h"

#include "core/base/lists.h"

namespace cairn::ui {
namespace {

bool isOfKind(const Problem& problem) {
    return problem.code == u"unsupported-build";
}

} // namespace

std::optional<Problem> refusalOfKind(const Builds& builds) {
    // The last is about a root.
    const Problems refusals = filtered(builds.problems(), isOfKind);
    return refusals.isEmpty() ? std::nullopt : std::optional(refusals.last());
}

Problems problemsToMend(const Builds& builds) {
    return filtered(builds.problems(), std::not_fn(isOfKind));
}

} // namespace cairn::ui
