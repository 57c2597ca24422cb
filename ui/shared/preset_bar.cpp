#include "ui/shared/preset_bar.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {

PresetBar::PresetBar(const QList<QAction*>& presets, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(gap, smallGap, gap, smallGap);
    row->setSpacing(gap);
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
