#pragma once

#include "core/workspace/state/chosen_host.h"

#include <QComboBox>

namespace cairn::ui {

/// Chooses the host, says how the connection stands, and offers to add another.
class HostPicker : public QComboBox {
    Q_OBJECT

public:
    HostPicker(Repositories& repositories, ChosenHost& chosen, QAction* add);

private:
    void refresh();

    Repositories& m_repositories;
    ChosenHost& m_chosen;
};

} // namespace cairn::ui
