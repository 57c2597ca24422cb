#pragma once

#include <QLayout>
#include <QStackedWidget>

namespace cairn::ui {

/// Shows one of its pages, in all the room that it is given. A plain QStackedWidget would wrap the
/// texts of every page again, hidden or not, whenever any of them changes.
class Pages : public QStackedWidget {
public:
    using QStackedWidget::QStackedWidget;

    bool hasHeightForWidth() const override { return false; }
    QSize sizeHint() const override { return layout()->sizeHint(); }
};

} // namespace cairn::ui
