#include "core/workspace/state/document.h"

namespace cairn {

Document::Document(RecipeFile file, const QByteArray& bytes, QObject* parent)
    : QObject(parent), m_file(std::move(file)), m_map(bytes), m_saved(bytes) {}

TextEdit Document::exchange(const TextEdit& edit) {
    TextEdit inverse{{edit.span.begin, edit.span.begin + edit.replacement.size()},
                     edit.span.of(bytes())};
    m_map = TextMap(applied(bytes(), {edit}));
    m_inWord = false;
    return inverse;
}

void Document::apply(const TextEdits& edits) {
    const TextEdits asOne = editsBetween(bytes(), applied(bytes(), edits));
    if (asOne.isEmpty())
        return;
    m_past.append(exchange(asOne.first()));
    m_future.clear();
    emit changed();
}

void Document::type(qsizetype position, qsizetype removed, const QString& text) {
    const Span span{m_map.offsetOf(position), m_map.offsetOf(position + removed)};
    const bool letter = removed == 0 && text.size() == 1 && text.front().isLetterOrNumber();
    const bool continues = letter && m_inWord && m_past.last().span.end == span.begin;
    const TextEdit inverse = exchange({span, text.toUtf8().replace('\n', lineEnding(bytes()))});
    if (continues)
        m_past.last().span.end = inverse.span.end;
    else
        m_past.append(inverse);
    m_inWord = letter;
    m_future.clear();
    emit changed();
}

void Document::undo() {
    if (!canUndo())
        return;
    m_future.append(exchange(m_past.takeLast()));
    emit changed();
}

void Document::redo() {
    if (!canRedo())
        return;
    m_past.append(exchange(m_future.takeLast()));
    emit changed();
}

void Document::markSaved(const RecipeFile& file) {
    m_file = file;
    m_new = false;
    m_saved = bytes();
    m_inWord = false;
    emit saved();
}

void Document::reload(const QByteArray& bytes) {
    const bool fileChanged = m_saved != bytes;
    m_saved = bytes;
    if (fileChanged && bytes == this->bytes())
        emit changed(); // The text is the same, but the document is no longer modified.
    apply({{{0, this->bytes().size()}, bytes}});
}

} // namespace cairn
