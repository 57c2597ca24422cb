#include "ui/builds/log_pane.h"

#include "core/host/runs.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/log_view.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"
#include "ui/shared/placeholder.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolTip>

namespace cairn::ui {

LogPane::LogPane(const RunPane& runs, BuildActions& actions)
    : m_runs(runs),
      m_title(heading()),
      m_message(plainLabel()),
      m_search(new QLineEdit),
      m_retry(new QPushButton(tr("Retry"))),
      m_cancel(new QPushButton(tr("Cancel the Run"))),
      m_shell(new QPushButton(tr("Copy Shell Command"))),
      m_frame(column({}, nullptr)) {
    m_message->setAccessibleName(tr("About the job"));
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_message->setMinimumWidth(1);
    m_search->setPlaceholderText(tr("Find in the log"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_retry->setToolTip(tr("Build what this host still lacks, from the recipes as they are now"));
    m_shell->setToolTip(
        tr("Copy the command that opens a shell in this build's folder and environment"));
    m_placeholder = new Placeholder(
        column({block({m_title, m_message}), bar({m_retry, m_cancel, m_shell, m_search}, m_search),
                rule(), m_frame},
               m_frame));
    fill(this, {m_placeholder}, m_placeholder);

    connect(&runs, &RunPane::jobChanged, this, &LogPane::refresh);
    connect(m_retry, &QPushButton::clicked, this, [&] { actions.retryOn(*runs.host()); });
    connect(m_cancel, &QPushButton::clicked, this, [&] { actions.cancelOn(*runs.host()); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { m_log->log().findNext(m_search->text()); });
    connect(m_shell, &QPushButton::clicked, this, [&] {
        QApplication::clipboard()->setText(
            shellCommand(*runs.host()->host().host(), *runs.run(), m_watched.id));
    });
    refresh();
}

void LogPane::refresh() {
    const Run* run = m_runs.run();
    Builds* host = run ? m_runs.host() : nullptr;
    m_placeholder->setMessage(run ? QString() : tr("The log of a build appears here."));
    if (std::exchange(m_host, host) != host)
        delete std::exchange(m_log, nullptr);
    if (!host)
        return;
    const JobProgress job = m_runs.job() ? *m_runs.job() : JobProgress();
    showLog(*host, job.id.isEmpty() ? QString() : run->logOf(job.id), job);
    m_title->setText(job.id.isEmpty() ? tr("Waiting for the first job")
                                      : tr("%1 on %2").arg(job.module, host->host().name()));
    m_message->setText(job.message.isEmpty() ? run->summary() : job.message);
    m_retry->setEnabled(!host->isRunning() && !run->succeeded());
    m_cancel->setEnabled(run->running);
    m_shell->setEnabled(job.state == JobProgress::State::Failed && host->host().host());
}

void LogPane::showLog(Builds& host, const QString& path, const JobProgress& job) {
    if (!m_log) {
        m_log = new LogView(host.host());
        m_frame->layout()->addWidget(m_log);
        connect(&m_log->log(), &LogWindow::notFound, this, [this] {
            QToolTip::showText(m_search->mapToGlobal(QPoint()), tr("Not in this log"), m_search);
        });
    }
    const JobProgress before = std::exchange(m_watched, job);
    if (m_log->log().path() != path || job.causeOffset != before.causeOffset)
        m_log->log().open(path, job.causeOffset);
    else if (!path.isEmpty() && !before.isOver())
        m_log->log().refresh(job.isOver());
}

} // namespace cairn::ui
