#pragma once

#include "core/workspace/state/workspace.h"

#include <QComboBox>

namespace cairn::ui {

/// Says what the graph shows and Build builds, and offers the stack and each open recipe.
class SubjectPicker : public QComboBox {
    Q_OBJECT

public:
    explicit SubjectPicker(Workspace& workspace);

    void showPopup() override;

private:
    void refresh();

    Workspace& m_workspace;
};

} // namespace cairn::ui
