#pragma once

#include "core/base/result.h"

namespace cairn {

/// The id that git would give a file with these bytes.
QByteArray contentIdOf(const QByteArray& bytes);

/// The same for a file on disk. The file is read only if it has changed since it was last asked
/// about. Thread-safe.
Result<QByteArray> contentIdOfFile(const QString& path);

} // namespace cairn
