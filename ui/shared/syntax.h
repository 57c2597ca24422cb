#pragma once

#include <QObject>

class QPlainTextEdit;

namespace KSyntaxHighlighting {
class SyntaxHighlighter;
}

namespace cairn::ui {

/// Highlights the text of a view by a definition's name, in the colours of the palette.
class Syntax : public QObject {
public:
    Syntax(QPlainTextEdit* view, const QString& definition);

    void followPalette();

private:
    KSyntaxHighlighting::SyntaxHighlighter* m_highlighter;
};

} // namespace cairn::ui
