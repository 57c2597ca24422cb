#include "ui/browser/preset_bar.h"

#include "ui/look.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {

PresetBar::PresetBar(const QList<QAction*>& presets, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 4, 4);
    row->setSpacing(4);
    row->addWidget(quietLabel(tr("Add upstream")), 1);
    const auto refresh = [this, presets] {
        setVisible(std::ranges::any_of(presets, &QAction::isVisible));
    };
    for (QAction* preset : presets) {
        row->addWidget(actionButton(preset));
        connect(preset, &QAction::visibleChanged, this, refresh);
    }
    refresh();
}

} // namespace cairn::ui
