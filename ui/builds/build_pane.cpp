#include "ui/builds/build_pane.h"

#include "core/base/lists.h"
#include "ui/builds/log_view.h"
#include "ui/builds/status.h"
#include "ui/placeholder.h"
#include "ui/table_model.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {
namespace {

using State = JobProgress::State;

QString elapsed(const JobProgress& job) {
    if (!job.started.isValid() || (job.isOver() && !job.ended.isValid()))
        return {};
    const qint64 seconds =
        job.started.secsTo(job.isOver() ? job.ended : QDateTime::currentDateTime());
    const QTime withinTheHour = QTime(0, 0).addSecs(static_cast<int>(seconds % 3600));
    return seconds < 3600 ? withinTheHour.toString("m:ss")
                          : QString::number(seconds / 3600) + withinTheHour.toString(":mm:ss");
}

} // namespace

BuildPane::BuildPane(Builds& builds, QAction* cancel)
    : m_builds(builds),
      m_model(new TableModel({tr("Module"), tr("State"), tr("Time")}, this)),
      m_jobs(plainTable(tr("Jobs"))),
      m_log(new LogView(builds.host())),
      m_runs(new QComboBox),
      m_progress(new QProgressBar),
      m_summary(plainLabel()),
      m_shell(new QToolButton),
      m_placeholder(new Placeholder(makeContent(cancel))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_placeholder);
    setFocusProxy(m_jobs);

    connect(&builds, &Builds::attached, this, &BuildPane::showRuns);
    connect(&builds, &Builds::runChanged, this, &BuildPane::refresh);
    connect(m_runs, &QComboBox::activated, this,
            [this] { m_builds.attach(m_runs->currentData().toString()); });
    connect(m_shell, &QToolButton::clicked, this, [this] {
        QApplication::clipboard()->setText(
            shellCommand(*m_builds.host().host(), *m_builds.run(), m_watched.id));
    });
    connect(m_jobs->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (!row.isValid() || !m_builds.run() || m_model->keyOf(row) == m_watched.id)
                    return;
                m_following = false;
                watch(m_builds.run()->jobs[row.row()]);
                refresh();
            });
    refresh();
}

QLayout* BuildPane::makeTopRow(QAction* cancel) {
    m_runs->setAccessibleName(tr("Run"));
    m_runs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_progress->setAccessibleName(tr("Progress of the run"));
    m_progress->setFormat(tr("%v of %m"));
    m_progress->setFixedWidth(130);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_shell->setText(tr("Copy Shell Command"));
    m_shell->setToolTip(
        tr("Copies the command that opens a shell in this build's folder and environment"));
    auto* stop = new QToolButton;
    stop->setDefaultAction(cancel);
    stop->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 3, 6, 3);
    top->setSpacing(8);
    top->addWidget(m_runs);
    top->addWidget(m_progress);
    top->addWidget(m_summary, 1);
    top->addWidget(m_log->searchField());
    top->addWidget(m_shell);
    top->addWidget(stop);
    return top;
}

QWidget* BuildPane::makeContent(QAction* cancel) {
    m_jobs->setModel(m_model);
    QHeaderView* header = m_jobs->horizontalHeader();
    header->hide();
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    header->setSectionResizeMode(1, QHeaderView::Fixed);
    header->resizeSection(1, fontMetrics().averageCharWidth() * 28);
    auto* splitter = new QSplitter;
    splitter->addWidget(m_jobs);
    splitter->addWidget(m_log);
    splitter->setSizes({500, 860});

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeTopRow(cancel));
    layout->addWidget(splitter, 1);
    return content;
}

void BuildPane::showRuns() {
    m_following = true;
    m_watched = {};
    m_log->log().open({});
    m_runs->clear();
    for (const Run& run : m_builds.runs())
        m_runs->addItem((run.started().toString("d MMM HH:mm:ss ") + run.user).trimmed(), run.id);
    m_runs->setCurrentIndex(m_builds.run() ? m_runs->findData(m_builds.run()->id) : -1);
}

void BuildPane::refresh() {
    const Run* run = m_builds.run();
    m_placeholder->setMessage(
        run ? QString()
            : tr("Nothing has been built here yet. Build shows each package and its log."));
    if (!run)
        return;
    m_model->setRows(mapped(run->jobs, [](const JobProgress& job) {
        const Status status = statusOf(job);
        return TableModel::Row{job.id,
                               status.mark,
                               {job.module, status.text, elapsed(job)},
                               job.message.isEmpty() ? status.text : job.message};
    }));
    m_progress->setMaximum(static_cast<int>(run->jobs.size()));
    m_progress->setValue(static_cast<int>(run->count(State::Installed)));

    const JobProgress* job = jobToFollow(*run);
    if (job && (job->id != m_watched.id || job->causeOffset != m_watched.causeOffset))
        watch(*job);
    else if (job && !m_watched.isOver())
        m_log->log().refresh(job->isOver());
    m_watched = job ? *job : JobProgress();
    m_shell->setEnabled(m_watched.state == State::Failed);
    m_summary->setText(m_watched.message.isEmpty()
                           ? run->summary()
                           : tr("%1: %2").arg(m_watched.module, m_watched.message));
}

const JobProgress* BuildPane::jobToFollow(const Run& run) const {
    const JobProgress* watched = findBy(run.jobs, &JobProgress::id, m_watched.id);
    if (!m_following || run.jobs.isEmpty())
        return watched;
    const JobProgress* next = findBy(run.jobs, &JobProgress::state, State::Failed);
    if (!next && (!watched || watched->isOver()))
        next = findBy(run.jobs, &JobProgress::state, State::Running);
    if (!next && !watched && !run.running)
        next = &run.jobs.last();
    return next ? next : watched;
}

void BuildPane::watch(const JobProgress& job) {
    m_watched = job;
    m_log->log().open(m_builds.run()->logOf(job.id), job.causeOffset);
    m_jobs->setCurrentIndex(m_model->indexOf(job.id));
}

} // namespace cairn::ui
