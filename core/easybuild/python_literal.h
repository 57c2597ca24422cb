#pragma once

#include "core/easybuild/toolchain.h"

namespace cairn::easybuild {

/// A string literal. `like` is the source of a literal whose kind of quotes to use.
QByteArray pythonText(const QString& text, const QByteArray& like = "''");

/// `SYSTEM`, or the dictionary that the `toolchain` parameter takes.
QByteArray pythonDictionary(const Toolchain& toolchain);

/// `SYSTEM`, or the pair that a dependency takes.
QByteArray pythonPair(const Toolchain& toolchain, const QByteArray& like = "''");

} // namespace cairn::easybuild
