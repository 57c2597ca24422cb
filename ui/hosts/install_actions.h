#pragma once

#include "core/host/installs.h"
#include "core/host/module_states.h"
#include "core/workspace/state/builds.h"

class QAction;

namespace cairn::ui {

/// What can be done with the chosen host's installs: with the selected ones, or with all.
class InstallActions : public QObject {
    Q_OBJECT

public:
    InstallActions(Workspace& workspace, Builds& builds, QWidget* page);

    QAction* const checkAll;
    QAction* const rebuildOutOfDate;
    QAction* const uninstallUnused;

    QAction* const verify;
    QAction* const check;
    QAction* const rebuild;
    QAction* const uninstall;
    QAction* const restore;

    /// Each of these takes its change back if the whole selection already has it.
    QAction* const makeDefault;
    QAction* const hide;
    QAction* const deprecate;

    void setInstalls(const QList<InstalledModule>& all);
    void setSelection(QList<InstalledModule> selected);

signals:
    void remarked(const QString& text);
    void treeChanged();

private:
    /// It returns a remark, which may be empty.
    using Change = std::function<Result<QString>(Host&)>;

    QAction* make(const QString& text, const std::function<void()>& act);
    QStringList selectedModules() const;
    bool allSelected(const std::function<bool(const InstalledModule&)>& test) const;
    void refresh();

    void verifyFiles();
    void checkHealthOf(const QStringList& modules);
    void previewRebuild(const QStringList& modules);
    void previewRemoval(const QStringList& modules);
    void restoreSelected();
    void toggleDeprecation();
    void changeSelected(ModuleChange what, const QString& message = {});
    void change(const Change& work);

    Workspace& m_workspace;
    Builds& m_builds;
    QWidget* m_page;
    QList<InstalledModule> m_selected;
    bool m_hasInstalls = false;
    bool m_hasUnused = false;
    Background m_verifying{this};
    Background m_changing{this};
};

} // namespace cairn::ui
