#pragma once

#include "core/workspace/state/builds.h"

class QAction;

namespace cairn::ui {

/// Build, Rebuild and Cancel. Build's text says what it will do; when it cannot, it says why,
/// and leads there.
class BuildActions : public QObject {
    Q_OBJECT

public:
    BuildActions(Workspace& workspace, Builds& builds, QWidget* window);

    QAction* build() const { return m_build; }
    QAction* rebuild() const { return m_rebuild; }
    QAction* writeLock() const { return m_writeLock; }
    QAction* buildFromLock() const { return m_buildFromLock; }
    QAction* exportPinned() const { return m_export; }
    QAction* cancel() const { return m_cancel; }

signals:
    void problemsWanted();
    void planWanted();
    void runWanted();

private:
    QString buildText() const;
    qsizetype errorCount() const;
    void refresh();
    void startOrExplain();
    void askWhereToExport();
    void followPlan();
    bool confirm(const QString& question, const QString& detail, const QString& button);
    bool confirmReplacing(const QString& question);
    void confirmCancelling();
    void confirmRebuild(Rebuild rebuild);

    Workspace& m_workspace;
    Builds& m_builds;
    QWidget* m_window;
    QAction* m_build;
    QAction* m_rebuild;
    QAction* m_cancel;
    QAction* m_writeLock;
    QAction* m_buildFromLock;
    QAction* m_export;
};

} // namespace cairn::ui
