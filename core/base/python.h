#pragma once

#include "core/base/process.h"

namespace cairn {

/// Starts a Python that waits for boot(). `interpreter` is the program, and any options.
QStringList bootCommand(const QStringList& interpreter);

/// Sends packages from resources/python/ to a process started with bootCommand(), and has it call
/// `main()` of a module such as "reader.worker". No file is written on the machine where the
/// process runs. Returns false if the process never sends its greeting.
bool boot(Process& process, const QStringList& packages, const QString& module,
          const ReadLimits& limits);

} // namespace cairn
