#include "ui/builds/run_pane.h"

#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/status.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>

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

Mark markOf(const Run& run) {
    if (run.running)
        return Mark::Active;
    if (run.count(State::Failed) > 0)
        return Mark::Error;
    return run.succeeded() ? Mark::Done : Mark::Idle;
}

} // namespace

RunPane::RunPane(TickedHosts& hosts, QAction* build)
    : m_hosts(hosts),
      m_build(build),
      m_runModel(new TableModel({tr("Host"), tr("Started"), tr("By"), tr("Result")}, this)),
      m_runs(plainTable(tr("Runs"))),
      m_jobModel(new TableModel({tr("Module"), tr("State"), tr("Time")}, this)),
      m_jobs(plainTable(tr("Jobs"))) {
    m_runs->setModel(m_runModel);
    m_runs->horizontalHeader()->setStretchLastSection(true);
    m_jobs->setModel(m_jobModel);
    QHeaderView* header = m_jobs->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    header->resizeSection(1, fontMetrics().averageCharWidth() * 20);
    header->resizeSection(2, fontMetrics().averageCharWidth() * 9);
    m_placeholder = new Placeholder(split(Qt::Vertical, m_runs, 1, m_jobs, 3));
    fill(this, {m_placeholder}, m_placeholder);
    setFocusProxy(m_jobs);

    for (const auto news : {&TickedHosts::changed, &TickedHosts::runChanged})
        connect(&hosts, news, this, &RunPane::refresh);
    connect(&hosts, &TickedHosts::attached, this, [this](const Builds* builds) {
        const bool isWatching = run() && run()->running && builds != host();
        if (builds->run() && !isWatching && (builds->run()->running || builds == host()))
            showRun(builds->host().name(), builds->run()->id);
    });
    connect(m_runs->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (const QString key = m_runModel->keyOf(row); row.isValid() && !m_isRefreshing)
                    showRun(key.section(' ', 1), key.section(' ', 0, 0));
            });
    connect(m_jobs->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (!row.isValid() || m_isRefreshing)
                    return;
                m_following = false;
                m_job = m_jobModel->keyOf(row);
                emit jobChanged();
            });
    refresh();
}

const Run* RunPane::run() const {
    return host() ? findBy(host()->runs(), &Run::id, m_run) : nullptr;
}

const JobProgress* RunPane::job() const {
    return run() ? findBy(run()->jobs, &JobProgress::id, m_job) : nullptr;
}

/// A host follows one run, so a run that is over is only looked at.
void RunPane::showRun(const QString& host, const QString& id) {
    m_host = host;
    m_run = id;
    m_job.clear();
    m_following = true;
    if (run() && run()->running && this->host()->run() != run())
        this->host()->attach(id);
    refresh();
}

bool RunPane::showJob(const QString& host, const QString& job) {
    const Builds* builds = m_hosts.named(host);
    for (const Run& one : builds ? builds->runs() : QList<Run>()) {
        if (!findBy(one.jobs, &JobProgress::id, job))
            continue;
        showRun(host, one.id);
        m_job = job;
        m_following = false;
        refresh();
        return true;
    }
    return false;
}

/// The key of a row is the run's id, which starts with its time, and then the host's name.
void RunPane::listRuns() {
    QList<TableModel::Row> rows;
    for (const Builds* builds : m_hosts.all()) {
        const QString& name = builds->host().name();
        for (const Run& one : builds->runs())
            rows.append({one.id + ' ' + name,
                         markOf(one),
                         {name, one.started().toString("d MMM HH:mm"),
                          one.isOwn ? tr("You") : one.user, one.summary()},
                         one.id});
    }
    std::ranges::stable_sort(rows, std::greater(), &TableModel::Row::key);
    m_runModel->setRows(rows);
    if (!run() && !rows.isEmpty()) {
        m_host = rows.first().key.section(' ', 1);
        m_run = rows.first().key.section(' ', 0, 0);
        m_following = true;
    }
    m_runs->setCurrentIndex(m_runModel->indexOf(m_run + ' ' + m_host));
}

void RunPane::refresh() {
    const QScopedValueRollback guard(m_isRefreshing, true);
    listRuns();
    m_placeholder->setMessage(run() ? QString() : tr("Nothing has been built here yet."), m_build);
    const Run shown = run() ? *run() : Run();
    m_jobModel->setRows(mapped(shown.jobs, [](const JobProgress& one) {
        const Status status = statusOf(one);
        return TableModel::Row{one.id,
                               status.mark,
                               {one.module, status.text, elapsed(one)},
                               one.message.isEmpty() ? status.text : one.message};
    }));
    m_job = jobToFollow(shown);
    if (m_jobModel->keyOf(m_jobs->currentIndex()) != m_job)
        m_jobs->setCurrentIndex(m_jobModel->indexOf(m_job));
    emit jobChanged();
}

QString RunPane::jobToFollow(const Run& shown) const {
    const JobProgress* watched = job();
    if (!m_following || shown.jobs.isEmpty())
        return m_job;
    const JobProgress* next = findBy(shown.jobs, &JobProgress::state, State::Failed);
    if (!next && (!watched || watched->isOver()))
        next = findBy(shown.jobs, &JobProgress::state, State::Running);
    if (!next && !watched && !shown.running)
        next = &shown.jobs.last();
    return next ? next->id : m_job;
}

} // namespace cairn::ui
