#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QTableView;
class QToolButton;

namespace cairn::ui {

class LogView;
class Placeholder;
class TableModel;

/// One of the host's runs: its jobs, and the live log of one. It follows whichever job is building
/// or has failed, until the user picks one.
class BuildPane : public QWidget {
    Q_OBJECT

public:
    BuildPane(Builds& builds, QAction* cancel);

private:
    QLayout* makeTopRow(QAction* cancel);
    QWidget* makeContent(QAction* cancel);
    void showRuns();
    void refresh();
    const JobProgress* jobToFollow(const Run& run) const;
    void watch(const JobProgress& job);

    Builds& m_builds;
    TableModel* m_model;
    QTableView* m_jobs;
    LogView* m_log;
    QComboBox* m_runs;
    QProgressBar* m_progress;
    QLabel* m_summary;
    QToolButton* m_shell;
    Placeholder* m_placeholder;
    JobProgress m_watched;
    bool m_following = true;
};

} // namespace cairn::ui
