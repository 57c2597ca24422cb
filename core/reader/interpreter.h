#pragma once

#include "core/base/result.h"

namespace cairn {

class Cache;

/// The Python that reads recipes.
struct Interpreter {
    QString executable;
    QByteArray build; ///< Changes when the interpreter is upgraded.

    /// Follows `python3` on PATH, which may be a slow shim, to the real program. The answer is
    /// cached, so a warm start runs no Python at all.
    static Result<Interpreter> find(Cache& cache);
};

} // namespace cairn
