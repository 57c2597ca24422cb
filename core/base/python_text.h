#pragma once

#include <QString>

namespace cairn {

/// A string literal. `like` is the source of a literal whose kind of quotes to use.
QByteArray pythonText(const QString& text, const QByteArray& like = "''");

} // namespace cairn
