#pragma once

#include <KSyntaxHighlighting/SyntaxHighlighter>

class QPlainTextEdit;

namespace cairn::ui {

/// Highlights the text of a view by a definition's name, in the colours of the palette.
class Syntax : public KSyntaxHighlighting::SyntaxHighlighter {
public:
    Syntax(QPlainTextEdit* view, const QString& definition);

    void followPalette();
};

} // namespace cairn::ui
