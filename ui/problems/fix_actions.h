#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/remotes.h"

class QWidget;

namespace cairn::ui {

/// Carries out the fix that the user has chosen, and first asks for whatever the fix needs.
class FixActions : public QObject {
    Q_OBJECT

public:
    FixActions(Workspace& workspace, Builds& builds, Remotes& remotes, QWidget* window);

    void apply(const Problem& problem, const Fix& fix);

signals:
    void checksumsWanted(const cairn::RecipeFile& recipe);
    void failed(const cairn::Problem& problem);

private:
    void changeSetting(const SettingChange& change, const QString& title);
    void provideSource(const SourceProvision& source);
    void showCommand(const Problem& problem, const Fix& fix);

    Workspace& m_workspace;
    Builds& m_builds;
    Remotes& m_remotes;
    QWidget* m_window;
};

} // namespace cairn::ui
