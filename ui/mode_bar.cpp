#include "ui/mode_bar.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace cairn::ui {
namespace {

class ModeButton final : public QToolButton {
public:
    explicit ModeButton(QAction* action) {
        setDefaultAction(action);
        setAttribute(Qt::WA_Hover);
        setFixedSize(fontMetrics().averageCharWidth() * 11,
                     iconSide + fontMetrics().height() + (3 * gap));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const bool isCurrent = isChecked() && defaultAction()->actionGroup();
        if (isCurrent || underMouse())
            painter.fillRect(rect(), isCurrent ? markerColour() : faded(0.12));
        if (isCurrent)
            painter.fillRect(0, 0, 3, height(), colourOf(Mark::Active));
        icon().paint(&painter, (width() - iconSide) / 2, gap + 2, iconSide, iconSide);
        painter.setPen(faded(isCurrent ? 1 : 0.75));
        painter.drawText(rect().adjusted(0, 0, 0, -gap), Qt::AlignHCenter | Qt::AlignBottom,
                         defaultAction()->iconText());
        if (hasFocus())
            painter.drawRect(rect().adjusted(smallGap, 1, -2, -2));
    }

private:
    static constexpr int iconSide = 22;
};

} // namespace

ModeBar::ModeBar(const QList<QAction*>& modes, QAction* last) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 1, 0);
    layout->setSpacing(0);
    for (QAction* mode : modes)
        layout->addWidget(new ModeButton(mode));
    layout->addStretch();
    layout->addWidget(new ModeButton(last));
}

void ModeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), faded(0.085));
    painter.fillRect(width() - 1, 0, 1, height(), faded(0.16));
}

} // namespace cairn::ui
