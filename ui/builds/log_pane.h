#pragma once

#include "ui/builds/run_pane.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace cairn::ui {

class BuildActions;
class LogView;
class Placeholder;

/// The live log of the job that the runs show, with what can be done about that job's run.
class LogPane : public QWidget {
    Q_OBJECT

public:
    LogPane(const RunPane& runs, BuildActions& actions);

private:
    void refresh();
    void showLog(Builds& host, const QString& path, const JobProgress& job);

    const RunPane& m_runs;
    QLabel* m_title;
    QLabel* m_message;
    QLineEdit* m_search;
    QPushButton* m_retry;
    QPushButton* m_cancel;
    QPushButton* m_shell;
    QWidget* m_frame;
    Placeholder* m_placeholder = nullptr;
    LogView* m_log = nullptr;
    const Builds* m_host = nullptr; ///< The one that m_log reads from.
    JobProgress m_watched;
};

} // namespace cairn::ui
