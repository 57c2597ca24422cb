#include "ui/recipe/editor/gutter.h"

#include "ui/recipe/editor/editor.h"
#include "ui/recipe/editor/folding.h"
#include "ui/shared/look.h"

#include <QPainter>

namespace cairn::ui {
namespace {

constexpr int gutterMarkSize = 14;
constexpr int gutterPadding = 5;
constexpr int foldWidth = 14;

void drawFold(QPainter& painter, QPointF centre, bool folded) {
    const QPolygonF down{{-3.5, -2}, {3.5, -2}, {0, 2.5}};
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(folded ? 0.85 : 0.35));
    painter.drawPolygon(QTransform().rotate(folded ? -90 : 0).map(down).translated(centre));
}

} // namespace

Gutter::Gutter(Editor* editor) : QWidget(editor), m_editor(editor) {}

QSize Gutter::sizeHint() const {
    const QString widest = QString::number(std::max(m_editor->blockCount(), 10));
    return {gutterMarkSize + fontMetrics().horizontalAdvance(widest) + (2 * gutterPadding) +
                foldWidth,
            0};
}

void Gutter::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), faded(0.03));
    for (const auto& [line, top] : m_editor->linesInView()) {
        const QRect cell(0, top, width() - foldWidth, fontMetrics().height());
        painter.setPen(faded(line == m_editor->textCursor().block() ? 0.9 : 0.5));
        painter.drawText(cell, Qt::AlignRight, QString::number(line.blockNumber() + 1));
        // Problems come errors first, so the first on a line is its worst.
        if (const Problems problems = m_editor->problemsOn(line); !problems.isEmpty())
            iconOf(markOf(problems.first().severity))
                .paint(&painter, {gutterPadding, cell.center().y() - (gutterMarkSize / 2) + 1,
                                  gutterMarkSize, gutterMarkSize});
        if (isFolded(line) || canFold(line))
            drawFold(painter, QPointF(width() - (foldWidth / 2.0), cell.center().y() + 1),
                     isFolded(line));
    }
}

void Gutter::mousePressEvent(QMouseEvent* event) {
    const QTextBlock line = m_editor->cursorForPosition({0, event->pos().y()}).block();
    if (event->pos().x() >= width() - foldWidth && (isFolded(line) || canFold(line)))
        m_editor->toggleFold(line);
}

} // namespace cairn::ui
