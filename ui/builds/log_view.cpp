#include "ui/builds/log_view.h"

#include "ui/shared/look.h"

#include <QFontDatabase>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace cairn::ui {
namespace {

/// The bar for the whole file counts in these, to stay within an int.
constexpr qint64 bytesPerStep = 4096;

} // namespace

LogView::LogView(ChosenHost& host)
    : m_log(host), m_text(new QPlainTextEdit), m_whole(new QScrollBar) {
    m_text->setAccessibleName(tr("Log"));
    m_text->setReadOnly(true);
    m_text->setUndoRedoEnabled(false);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_whole->setAccessibleName(tr("Place in the whole log"));
    m_whole->setToolTip(m_whole->accessibleName());
    m_whole->hide();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_text);
    layout->addWidget(m_whole);

    QScrollBar* bar = m_text->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this, &LogView::pageAtEdge);
    connect(bar, &QScrollBar::rangeChanged, this, [=, this](int /*start*/, int end) {
        if (m_atEnd)
            bar->setValue(end);
    });
    connect(m_whole, &QScrollBar::actionTriggered, this, [this] {
        const int position = m_whole->sliderPosition();
        m_log.showAround(position == m_whole->maximum() ? -1 : position * bytesPerStep);
    });
    connect(&m_log, &LogWindow::replaced, this, &LogView::replace);
    connect(&m_log, &LogWindow::grew, this, &LogView::append);
}

void LogView::append(const QByteArray& bytes) {
    // Only line feeds may start a line, since lines are counted in the bytes.
    static const QRegularExpression unwanted(R"(\x1b\[[0-9;?]*[A-Za-z]|[\r\x{2029}])");
    QTextCursor end(m_text->document());
    end.movePosition(QTextCursor::End);
    end.insertText(QString(m_decoder(bytes)).remove(unwanted));
}

void LogView::replace(qsizetype line, bool marked) {
    const Excerpt& excerpt = m_log.excerpt();
    m_atEnd = line < 0;
    m_text->clear();
    m_text->setExtraSelections({});
    m_decoder.resetState();
    append(excerpt.bytes);
    m_whole->setVisible(excerpt.bytes.size() < excerpt.fileSize);
    m_whole->setMaximum(static_cast<int>(excerpt.fileSize / bytesPerStep));
    if (!m_whole->isSliderDown())
        m_whole->setValue(
            m_atEnd ? m_whole->maximum()
                    : static_cast<int>((excerpt.offset + excerpt.end()) / 2 / bytesPerStep));

    QScrollBar* bar = m_text->verticalScrollBar();
    bar->setValue(m_atEnd ? bar->maximum() : static_cast<int>(line) - 1);
    if (marked) {
        QTextEdit::ExtraSelection mark{
            QTextCursor(m_text->document()->findBlockByNumber(static_cast<int>(line))), {}};
        QColor tint = colourOf(Mark::Warning);
        tint.setAlpha(60);
        mark.format.setBackground(tint);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        m_text->setExtraSelections({mark});
    }
}

void LogView::pageAtEdge() {
    const QScrollBar* bar = m_text->verticalScrollBar();
    const Excerpt& excerpt = m_log.excerpt();
    const bool atBottom = bar->sliderPosition() == bar->maximum();
    m_atEnd = atBottom && excerpt.end() == excerpt.fileSize;
    if (m_log.isBusy() || bar->isSliderDown())
        return;
    if (atBottom && !m_atEnd)
        m_log.showAround(excerpt.end());
    else if (bar->sliderPosition() == 0 && excerpt.offset > 0)
        m_log.showAround(excerpt.offset);
}

} // namespace cairn::ui
