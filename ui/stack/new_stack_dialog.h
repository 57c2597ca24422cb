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
    /// With a recipe, the stack is of that recipe's kind, and starts with it.
    NewStackDialog(Workspace& workspace, std::optional<RecipeFile> first, QWidget* parent);

    void accept() override;

private:
    void showPlace();

    Workspace& m_workspace;
    const std::optional<RecipeFile> m_first;
    const Ecosystem* m_ecosystem = nullptr;
    QLineEdit* m_name;
    QLabel* m_place;
};

} // namespace cairn::ui
