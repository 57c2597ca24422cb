#pragma once

#include "core/base/text_map.h"
#include "core/model/recipe.h"

#include <QObject>

namespace cairn {

/// The bytes of an open file, and their one undo history, which the editor, the form and the
/// fixes share. Nothing here writes to disk.
class Document : public QObject {
    Q_OBJECT

public:
    Document(RecipeFile file, const QByteArray& bytes, QObject* parent = nullptr);

    const RecipeFile& file() const { return m_file; }
    const TextMap& map() const { return m_map; }
    const QByteArray& bytes() const { return m_map.bytes(); }
    const QByteArray& savedBytes() const { return m_saved; }

    /// Typed text has no file, so there is nothing to save.
    bool isModified() const { return bytes() != m_saved && !m_file.isSpec; }

    /// True if the document has never been on disk.
    bool isNew() const { return m_new; }
    void markNew() { m_new = true; }

    /// Applies the edits as one step of the undo history.
    void apply(const TextEdits& edits);

    /// Applies a change from an editor, in positions of map().text(). New lines get the file's own
    /// line ending. The letters of one word make one step of the undo history.
    void type(qsizetype position, qsizetype removed, const QString& text);

    bool canUndo() const { return !m_past.isEmpty(); }
    bool canRedo() const { return !m_future.isEmpty(); }
    void undo();
    void redo();

    void markSaved(const RecipeFile& file);

    /// Records that the file now holds these bytes. The document's text does not change.
    void setSavedBytes(const QByteArray& bytes) { m_saved = bytes; }

    /// Replaces the text with the file's new content. The reload can be undone like any change.
    void reload(const QByteArray& bytes);

signals:
    void changed();
    void saved();

private:
    /// Applies an edit, and returns the inverse edit.
    TextEdit exchange(const TextEdit& edit);

    RecipeFile m_file;
    TextMap m_map;
    QByteArray m_saved;
    QList<TextEdit> m_past;
    QList<TextEdit> m_future;
    bool m_inWord = false;
    bool m_new = false;
};

} // namespace cairn
