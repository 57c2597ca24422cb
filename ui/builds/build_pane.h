#pragma once

#include "core/workspace/builds.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// The latest run: its jobs, and the live log of one. It follows whichever job is building or
/// has failed, until the user picks one.
class BuildPane : public QWidget {
    Q_OBJECT

public:
    BuildPane(Builds& builds, QAction* cancel);

private:
    QWidget* makeContent(QAction* cancel);
    void refresh();
    void followAction(const Run& run);
    void appendLog(const QString& text);

    Builds& m_builds;
    TableModel* m_model;
    QTableView* m_jobs;
    QPlainTextEdit* m_log;
    QProgressBar* m_progress;
    QLabel* m_summary;
    Placeholder* m_placeholder;
    bool m_following = true;
};

} // namespace cairn::ui
