#pragma once

#include "core/spack/edit/choice_solver.h"

namespace cairn::spack {

/// Tries every choice of a package's form. A choice that cannot be made gets its reason, and a
/// remedy if there is one. `outcome` need not have a solution. The trials read more packages, so
/// they have solvers of their own, and leave the outcome as it is.
void findBlockedChoices(Form& form, const Package& package, const NodeAttributes& attributes,
                        const Choices& choices, const Outcome& outcome, const PackageLoader& loader,
                        WarmSolvers& solvers);

/// For each provider, why its own rules and the site's settings forbid it, or else nothing. The
/// solver would meet a requirement for such a provider by turning off whatever needs the virtual.
QStringList obstaclesTo(const QList<Spec>& providers, const Site& site, PackageLoader& loader);

} // namespace cairn::spack
