#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/remotes.h"
#include "ui/shared/problems/problem_list.h"

class QWidget;

namespace cairn::ui {

/// Carries out the fix that the user has chosen, and first asks for whatever the fix needs.
class FixActions : public QObject {
    Q_OBJECT

public:
    FixActions(Workspace& workspace, TickedHosts& hosts, Remotes& remotes, QWidget* window);

    void apply(const ListedProblem& listed, const Fix& fix);

signals:
    void checksumsWanted(const cairn::RecipeFile& recipe);
    void mergeWanted(const QString& recipe);
    void upgradeWanted(const QString& software, const QString& version);
    void failed(const cairn::Problem& problem);

private:
    void changeSetting(const SettingChange& change, const QString& title);
    void provideSource(const SourceProvision& source, const QString& host);
    void provideInclude(const IncludeProvision& include, const QString& title);
    void showCommand(const ListedProblem& listed, const Fix& fix);

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    Remotes& m_remotes;
    QWidget* m_window;
};

} // namespace cairn::ui
