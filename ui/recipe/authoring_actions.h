#pragma once

#include "core/workspace/state/chosen_host.h"
#include "core/workspace/state/proposals.h"

class QAction;

namespace cairn::ui {

/// The menu entries whose result is previewed.
class AuthoringActions : public QObject {
    Q_OBJECT

public:
    AuthoringActions(Workspace& workspace, ChosenHost& host, QWidget* parent);

    QAction* const newRecipe;
    QAction* const updateChecksums;
    QAction* const applyFixes;

    void proposeChecksums(const RecipeFile& recipe);

signals:
    void proposed(const cairn::Proposals::Request& request);

private:
    void askForRecipe(QWidget* parent);
    void refresh();

    Workspace& m_workspace;
    ChosenHost& m_host;
};

} // namespace cairn::ui
