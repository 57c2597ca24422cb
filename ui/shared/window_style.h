#pragma once

#include <QProxyStyle>

namespace cairn::ui {

/// Fusion, with flat headers, room around the text of cells, and no pictures on dialogs' buttons.
class WindowStyle final : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
};

} // namespace cairn::ui
