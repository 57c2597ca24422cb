#pragma once

#include "core/workspace/state/workspace.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace cairn::ui {

/// Asks for the name and the kind of a new stack, and creates it in the site's repository.
class NewStackDialog : public QDialog {
    Q_OBJECT

public:
    NewStackDialog(Workspace& workspace, QWidget* parent);

    void accept() override;

private:
    void showPlace();

    Workspace& m_workspace;
    const Ecosystem* m_ecosystem = nullptr;
    QLineEdit* m_name;
    QLabel* m_place;
};

} // namespace cairn::ui
