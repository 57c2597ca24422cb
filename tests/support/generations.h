#pragma once

#include "tests/support/scratch.h"

namespace cairn::test {

/// Writes two generations, gompi 1 and 2, into `upstream/`, and an `app` of the first beside that.
/// The second has other versions of zlib and CUDA, and lacks `comm`.
RecipeFile addGenerations(const Scratch& here);

} // namespace cairn::test
