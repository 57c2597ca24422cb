#pragma once

#include <QString>

namespace cairn {

/// Returns the text as a Python string literal, with the same quotes as the literal `like`.
QByteArray pythonText(const QString& text, const QByteArray& like = "''");

} // namespace cairn
