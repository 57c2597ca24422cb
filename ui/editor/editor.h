#pragma once

#include "core/workspace/document.h"

#include <QPlainTextEdit>

namespace cairn::ui {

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
    void goTo(const Location& location);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Underline {
        QTextCursor range;
        Severity severity;
        QString message;
    };

    QString shownText() const;
    void sendToDocument();
    void takeFromDocument();
    void applyTheme();
    void decorate();
    void placeGutter();
    void paintGutter();

    Document& m_source;
    Syntax* m_highlighter;
    QWidget* m_gutter;
    QString m_shown;
    bool m_synchronising = false;
    QList<Underline> m_underlines;
};

} // namespace cairn::ui
