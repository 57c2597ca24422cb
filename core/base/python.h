#pragma once

#include "core/base/process.h"

namespace cairn {

/// Starts a Python that waits for boot(). `interpreter` is the program, and any options.
QStringList bootCommand(const QStringList& interpreter);

/// Sends it packages from resources/python/, and has it call `main()` of a module such as
/// "reader.worker". Nothing is written where it runs. False if that Python never greets.
bool boot(Process& process, const QStringList& packages, const QString& module,
          const ReadLimits& limits);

} // namespace cairn
