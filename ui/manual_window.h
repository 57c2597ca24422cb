#pragma once

#include <QWidget>

namespace cairn::ui {

/// The manual that is installed with Cairn, in a window of its own.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);
};

} // namespace cairn::ui
