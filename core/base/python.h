#pragma once

#include "core/base/process.h"

namespace cairn {

/// Starts one of the packages in resources/python/, and calls `main()` of the given module, such
/// as "reader.worker". `interpreter` is the command that runs Python. The package travels over
/// the process's input, so nothing is written where it runs.
Result<std::unique_ptr<Process>> startPython(Command interpreter, const QString& module);

} // namespace cairn
