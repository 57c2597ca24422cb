#pragma once

#include "core/spack/edit/choices.h"

namespace cairn::spack {

/// Tries every choice of a package's form, and gives those that cannot be made their reason and,
/// if there is one, their remedy. `outcome` need not have a solution.
void findBlockedChoices(Form& form, const Package& package, const NodeAttributes& attributes,
                        const Choices& choices, Outcome& outcome);

} // namespace cairn::spack
