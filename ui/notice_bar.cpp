#include "ui/notice_bar.h"

#include "ui/look.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {

NoticeBar::NoticeBar() : m_text(plainLabel()) {
    setStyleSheet("cairn--ui--NoticeBar { background: rgba(220, 60, 60, 45); }");
    m_text->setAccessibleName(tr("Notice"));
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* mark = new QLabel;
    mark->setPixmap(iconOf(Mark::Error).pixmap(16));
    QToolButton* dismiss = iconButton("window-close", tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 4, 4);
    layout->addWidget(mark);
    layout->addWidget(m_text, 1);
    layout->addWidget(dismiss);
    hide();
}

void NoticeBar::report(const Problem& problem) {
    const QString place = toText(problem.location);
    m_text->setText(place.isEmpty() ? problem.message : place + ": " + problem.message);
    show();
}

} // namespace cairn::ui
