#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

namespace cairn::ui {

class Placeholder;
class TableModel;

/// The chosen host's compilers, and the other software that the graph takes from it.
class EquipmentPage : public QWidget {
    Q_OBJECT

public:
    explicit EquipmentPage(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    TableModel* m_model;
    Placeholder* m_placeholder = nullptr;
};

} // namespace cairn::ui
