#pragma once

#include "core/easybuild/recipe/outline.h"

namespace cairn::easybuild {

/// The items of a list in a recipe's text. The list may be written in pieces that `+=` joins.
class WrittenList {
public:
    WrittenList(const QList<const Expression*>& pieces, QByteArray bytes);

    /// Null if the item comes from a piece that the recipe computes, or from a later piece.
    const Expression* at(qsizetype index) const;

    /// True if the last piece is written out, so that append() can be called.
    bool canAppend() const { return m_last != nullptr; }
    TextEdits append(const QByteArray& item) const;

    /// at() must have an item at this index.
    TextEdits insert(qsizetype index, const QByteArray& item) const;
    TextEdits remove(qsizetype index) const;

private:
    struct Place {
        const Expression* list;
        qsizetype index;
    };

    QByteArray m_bytes;
    QList<Place> m_places;
    const Expression* m_last = nullptr;
};

} // namespace cairn::easybuild
