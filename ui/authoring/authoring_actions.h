#pragma once

#include "core/workspace/state/chosen_host.h"
#include "core/workspace/state/proposals.h"

class QAction;
class QMenu;

namespace cairn::ui {

/// The menu entries whose result is previewed.
class AuthoringActions : public QObject {
    Q_OBJECT

public:
    AuthoringActions(Workspace& workspace, ChosenHost& host, QWidget* parent);

    QAction* const newRecipe;
    QAction* const updateChecksums;
    QAction* const applyFixes;
    QMenu* const moveStack; ///< The toolchains that the selected recipe could have, by name.

    void proposeChecksums(const RecipeFile& recipe);

signals:
    void proposed(const cairn::Proposals::Request& request);
    void stackToolchainWanted(const QString& toolchain);

private:
    void askForRecipe(QWidget* parent);
    void offerToolchains();
    void refresh();

    Workspace& m_workspace;
    ChosenHost& m_host;
    QStringList m_toolchains;
};

} // namespace cairn::ui
