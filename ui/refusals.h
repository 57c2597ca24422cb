#pragma once

#include "core/workspace/builds.h"

#include <optional>

/// Cairn resolves some kinds of recipe that it does not build. That is no fault of any node, so
/// the window says it once, where one would build.
namespace cairn::ui {

/// Why the subject's graph cannot be built at all, if that is so.
std::optional<Problem> refusalOfKind(const Builds& builds);

/// Builds::problems() without that.
Problems problemsToMend(const Builds& builds);

} // namespace cairn::ui
