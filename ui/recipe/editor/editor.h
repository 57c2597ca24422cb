#pragma once

#include "core/workspace/state/document.h"

#include <QPlainTextEdit>
#include <QTextBlock>

namespace cairn::ui {

class Gutter;
class Syntax;

/// A view of a Document as text, with line numbers, and its problems underlined. The Document
/// owns the bytes and the undo history.
class Editor : public QPlainTextEdit {
    Q_OBJECT

public:
    Editor(Document& source, const QString& syntax);

    Document& source() const { return m_source; }

    /// The spans must refer to the document's present text.
    void setProblems(const Problems& problems);
    Problems problemsOn(const QTextBlock& line) const;
    QStringList messagesAt(int position) const;

    /// These count in positions of the document's TextMap.
    void setMatches(const QList<qsizetype>& starts, qsizetype length);
    void moveTo(qsizetype position, qsizetype selected = 0);
    void goTo(const Location& location);

    /// Highlights the lines of a place, if it is in this file, and no others.
    void markLines(const Location& location);
    Location cursorPlace() const;

    void toggleFold(const QTextBlock& line);

    /// Each with the top of its text.
    QList<std::pair<QTextBlock, int>> linesInView() const;

signals:
    /// A key has put a character into the text, or taken back a letter of a word.
    void typed();

protected:
    void showEvent(QShowEvent* event) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Underline {
        QTextCursor range;
        Problem problem;
        QString message;
    };

    QString shownText() const;
    void sendToDocument();
    void takeFromDocument();
    void applyTheme();
    void decorate();
    void placeGutter();

    Document& m_source;
    QString m_syntaxName;
    Syntax* m_highlighter = nullptr;
    Gutter* m_gutter;
    QString m_shown;
    bool m_synchronising = false;
    QList<Underline> m_underlines;
    QList<QTextCursor> m_matches;
    QList<QTextCursor> m_markedLines;
};

} // namespace cairn::ui
