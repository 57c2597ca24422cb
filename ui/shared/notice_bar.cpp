#include "ui/shared/notice_bar.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace cairn::ui {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), m_text(plainLabel()) {
    parent->installEventFilter(this);
    m_text->setAccessibleName(tr("Notice"));
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* mark = new QLabel;
    mark->setPixmap(iconOf(Mark::Error).pixmap(16));
    QToolButton* dismiss = iconButton("window-close", tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(largeGap, gap, gap, gap);
    layout->addWidget(mark);
    layout->addWidget(m_text, 1);
    layout->addWidget(dismiss);
    hide();
}

void NoticeBar::report(const Problem& problem) {
    const QString place = toText(problem.location);
    m_text->setText(place.isEmpty() ? problem.message : place + ": " + problem.message);
    moveToFoot();
    show();
    raise();
}

void NoticeBar::moveToFoot() {
    const QSize room = parentWidget()->size();
    const int width =
        std::min(room.width() - (2 * largeGap), fontMetrics().averageCharWidth() * 100);
    const int height = heightForWidth(width);
    setGeometry((room.width() - width) / 2, room.height() - height - (4 * largeGap), width, height);
}

bool NoticeBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        moveToFoot();
    return false;
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(Mark::Error), 2));
    painter.setBrush(faded(0.04));
    painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), gap, gap);
}

} // namespace cairn::ui
