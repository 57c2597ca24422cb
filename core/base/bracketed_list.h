#pragma once

#include "core/base/text_edit.h"

namespace cairn {

/// Comma-separated items between brackets, as both Python and YAML's flow style write them.
/// Its edits follow the list's own layout, and keep every comment.
struct BracketedList {
    Span span;         ///< From the opening bracket to just after the closing one.
    QList<Span> items; ///< A span may leave out parentheses around its item, as Python's do.

    TextEdits append(const QByteArray& bytes, const QByteArray& item) const;
    TextEdits insert(const QByteArray& bytes, qsizetype index, const QByteArray& item) const;
    TextEdits remove(const QByteArray& bytes, qsizetype index) const;
};

} // namespace cairn
