#pragma once

#include "core/base/python_text.h"
#include "core/easybuild/recipe/toolchain.h"

namespace cairn::easybuild {

/// `SYSTEM`, or the dictionary that the `toolchain` parameter takes.
QByteArray pythonDictionary(const Toolchain& toolchain);

/// `SYSTEM`, or the pair that a dependency takes.
QByteArray pythonPair(const Toolchain& toolchain, const QByteArray& like = "''");

/// The value on one line, as Python would print it.
QByteArray pythonSource(const Value& value);

} // namespace cairn::easybuild
