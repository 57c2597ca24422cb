#pragma once

#include "core/workspace/state/workspace.h"

#include <QWidget>

class QLabel;

namespace cairn::ui {

/// The name and the description of the selected recipe, and why it has no form, if it has none.
class RecipeHeader : public QWidget {
    Q_OBJECT

public:
    explicit RecipeHeader(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_description;
    QLabel* m_trouble;
    const Document* m_shown = nullptr;
};

} // namespace cairn::ui
