#pragma once

#include "core/easybuild/resolve/closure.h"

namespace cairn::easybuild {

/// What keeps a recipe from being understood: it fails to run, lacks a mandatory parameter, or
/// has a name, toolchain or dependency of the wrong shape.
Problems readingProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Misspelt names, and old spellings.
Problems spellingProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Templates that are unknown, malformed, have no value, or should have been used.
Problems templateProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Checksums that do not fit the sources and patches, missing patches, and a wrong file name.
Problems fileProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

/// `$EBROOT…` of something that is neither a direct dependency nor part of the toolchain.
Problems rootVariableProblems(const Closure& closure, qsizetype node, EasyconfigLoader& loader);

} // namespace cairn::easybuild
