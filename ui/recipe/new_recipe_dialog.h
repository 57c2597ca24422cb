#pragma once

#include "core/model/authoring.h"
#include "core/workspace/state/workspace.h"

#include <QDialog>

class QComboBox;
class QLineEdit;

namespace cairn::ui {

/// Asks for the kind, the name and the version of a new recipe, and for what it starts from. It
/// deletes itself when it is closed.
class NewRecipeDialog : public QDialog {
    Q_OBJECT

public:
    NewRecipeDialog(Workspace& workspace, QWidget* parent);

    NewRecipe recipe() const;

private:
    void listStarts();

    const Snapshot m_snapshot;
    std::optional<RecipeFile> m_selected;
    QComboBox* m_kind;
    QLineEdit* m_name;
    QLineEdit* m_version;
    QComboBox* m_start; ///< Each item's data is its builder. The item for a copy has none.
};

} // namespace cairn::ui
