#include "ui/shared/window_style.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QPainter>
#include <QStyleOption>
#include <QTableView>

namespace cairn::ui {

/// Qt leaves one pixel more than the margin of the focus frame beside the text of a cell.
int WindowStyle::pixelMetric(PixelMetric metric, const QStyleOption* option,
                             const QWidget* widget) const {
    if (metric == PM_FocusFrameHMargin && qobject_cast<const QTableView*>(widget))
        return gap - 1;
    return metric == PM_HeaderMargin ? smallGap + 1
                                     : QProxyStyle::pixelMetric(metric, option, widget);
}

int WindowStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                           QStyleHintReturn* returned) const {
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ComboBox_Popup: // A long list then scrolls, and does not fill the screen.
        return 0;
    case SH_Menu_Scrollable:
        return 1;
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

/// In dark colours, Fusion draws a pressed button like any other, and an empty box with no edge.
void WindowStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                                QPainter* painter, const QWidget* widget) const {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const bool isPressed = element == PE_PanelButtonTool && option->state.testFlag(State_On);
    const bool isDimBox = element == PE_IndicatorCheckBox && isDark();
    if (!isPressed && !isDimBox)
        return;
    const double edge = option->state.testFlag(State_Enabled) ? 0.55 : 0.25;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(isPressed || option->state.testFlag(State_HasFocus) ? accentColour()
                                                                        : faded(edge));
    painter->setBrush(isPressed ? QBrush(markerColour()) : QBrush());
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
    painter->restore();
}

void WindowStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QRect& area = option->rect;
    const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
    if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(area, option->palette.window());
        painter->fillRect(area.left(), area.bottom(), area.width(), 1, faded(0.16));
        painter->fillRect(area.right(), area.top() + smallGap, 1, area.height() - gap, faded(0.16));
    } else if (element == CE_HeaderLabel && header) {
        QStyleOptionHeader label = *header;
        label.rect.translate(smallGap - 1, 0); // It lines up with the text of the cells.
        label.palette.setColor(QPalette::ButtonText, faded(0.72));
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

} // namespace cairn::ui
