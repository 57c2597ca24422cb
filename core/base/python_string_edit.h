#pragma once

#include "core/base/text_edit.h"

#include <QString>

namespace cairn {

/// A string in Python source. It is one literal, or several that Python joins.
struct PythonString {
    Span span;
    QString text;
};

/// The edits after which these strings, taken together, have the text `wanted`. Only the part
/// that differs is written again. The quotes, the escapes and the line breaks around that part
/// stay, and so do the comments between the literals.
TextEdits editPythonStrings(const QByteArray& bytes, const QList<PythonString>& strings,
                            const QString& wanted);

} // namespace cairn
