#include "ui/shared/progress_strip.h"

#include "ui/shared/look.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace cairn::ui {

ProgressStrip::ProgressStrip(const QString& stopText)
    : m_words(plainLabel()), m_bar(new QProgressBar) {
    m_words->setWordWrap(false);
    m_bar->setFixedSize(160, fontMetrics().height() + 2);
    QToolButton* stop = iconButton("window-close", stopText);
    stop->setFixedHeight(m_bar->height());
    connect(stop, &QToolButton::clicked, this, &ProgressStrip::stopWanted);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part : QList<QWidget*>{m_words, m_bar, stop})
        layout->addWidget(part);
    hide();
}

void ProgressStrip::report(const QString& words, int done, int total) {
    m_words->setText(fontMetrics().elidedText(words, Qt::ElideRight, 480));
    m_bar->setAccessibleName(words);
    m_bar->setMaximum(total);
    m_bar->setValue(done);
    setVisible(!words.isEmpty());
}

} // namespace cairn::ui
