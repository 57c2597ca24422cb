#pragma once

#include "core/model/option.h"
#include "core/spack/edit/directive_table.h"

namespace cairn::spack {

/// One table of the form. The class's own calls come first. The directives that come from a loop, a
/// function or a base class follow, and cannot be changed. `package` is as it was loaded, with none
/// of the site's settings. A row is marked if one of the errors in `problems` is on its lines.
OptionGroup directiveGroupOf(const DirectiveTable& table, const Package& package,
                             const PackageText& text, const Problems& problems);

} // namespace cairn::spack
