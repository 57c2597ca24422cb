#pragma once

#include "core/easybuild/easyconfig.h"

namespace cairn::easybuild {

/// Marks the dependencies that `filter-deps` leaves out, and those that `hide-deps` hides.
void applySiteSettings(Easyconfig& recipe, const SiteEasyBuild& site);

/// The part of `optarch` that is for one compiler. The setting may name several:
/// `Intel:xHost;GCC:march=native`.
QString optarchFor(const QString& compiler, const SiteEasyBuild& site);

} // namespace cairn::easybuild
