// core/easybuild/check: finds mistakes in an easyconfig without building it. Each check returns
// problems with a location and, where possible, a fix. A fix is marked automatic only if there is
// no doubt about what was meant. An easyblock or a toolchain that Cairn does not know may have
// names of its own, so the checks are more lenient there.
#pragma once

#include "core/easybuild/resolve/closure.h"

namespace cairn::easybuild {

/// Misspelt names, and old spellings.
Problems spellingProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Templates that are unknown, malformed, have no value, or should have been used.
Problems templateProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Checksums that do not fit the sources and patches, missing patches, and a wrong file name.
Problems fileProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// `$EBROOT…` of something that is neither a direct dependency nor part of the toolchain.
Problems rootVariableProblems(const Closure& closure, qsizetype node, EasyconfigLoader& loader);

} // namespace cairn::easybuild
