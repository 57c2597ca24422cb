#pragma once

#include "core/workspace/state/chosen_host.h"

#include <QComboBox>

namespace cairn::ui {

/// Chooses the host, says how the connection stands, and leads to the settings.
class HostPicker : public QComboBox {
    Q_OBJECT

public:
    HostPicker(Repositories& repositories, ChosenHost& chosen);

    QAction* const settings;
    QAction* const add;

private:
    void refresh();
    void edit(const HostSettings& host);

    Repositories& m_repositories;
    ChosenHost& m_chosen;
};

} // namespace cairn::ui
