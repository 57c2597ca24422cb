#pragma once

#include <QWidget>

namespace cairn::ui {

/// A button for each upstream repository that has not been added. With none left, it is hidden.
class PresetBar : public QWidget {
    Q_OBJECT

public:
    PresetBar(const QList<QAction*>& presets, QWidget* parent);
};

} // namespace cairn::ui
