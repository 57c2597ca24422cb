#include "ui/builds/build_pane.h"

#include "core/base/lists.h"
#include "ui/builds/status.h"
#include "ui/placeholder.h"
#include "ui/table_model.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {
namespace {

using State = JobProgress::State;

constexpr int mostLogLines = 20'000;

QString elapsed(const JobProgress& job) {
    if (!job.started.isValid() || (job.isOver() && !job.ended.isValid()))
        return {};
    const qint64 seconds =
        job.started.secsTo(job.isOver() ? job.ended : QDateTime::currentDateTime());
    return QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

} // namespace

BuildPane::BuildPane(Builds& builds, QAction* cancel)
    : m_builds(builds),
      m_model(new TableModel({tr("Module"), tr("State"), tr("Time")}, this)),
      m_jobs(plainTable(tr("Jobs"))),
      m_log(new QPlainTextEdit),
      m_progress(new QProgressBar),
      m_summary(plainLabel()),
      m_placeholder(new Placeholder(makeContent(cancel))) {
    m_placeholder->setMessage(
        tr("Nothing has been built yet. Build shows each package and its log here."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_placeholder);

    connect(&builds, &Builds::runStarted, this, [this] { m_following = true; });
    connect(&builds, &Builds::runChanged, this, &BuildPane::refresh);
    connect(&builds, &Builds::logReset, m_log, &QPlainTextEdit::clear);
    connect(&builds, &Builds::logGrew, this, &BuildPane::appendLog);
    connect(m_jobs->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (!row.isValid() || m_model->keyOf(row) == m_builds.watchedJob())
                    return;
                m_following = false;
                m_builds.watch(m_model->keyOf(row));
                refresh();
            });
}

QWidget* BuildPane::makeContent(QAction* cancel) {
    m_jobs->setModel(m_model);
    QHeaderView* header = m_jobs->horizontalHeader();
    header->hide();
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    header->setSectionResizeMode(1, QHeaderView::Fixed);
    header->resizeSection(1, fontMetrics().averageCharWidth() * 18);
    m_log->setAccessibleName(tr("Log"));
    m_log->setReadOnly(true);
    m_log->setUndoRedoEnabled(false);
    m_log->setFrameShape(QFrame::NoFrame);
    m_log->setMaximumBlockCount(mostLogLines);
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    QScrollBar* bar = m_log->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, bar, [bar, end = 0](int /*start*/, int newEnd) mutable {
        // It keeps to the end, unless the user has scrolled away from there.
        if (bar->value() >= std::exchange(end, newEnd))
            bar->setValue(newEnd);
    });
    m_progress->setAccessibleName(tr("Progress of the run"));
    m_progress->setFormat(tr("%v of %m"));
    m_progress->setFixedWidth(180);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* stop = new QToolButton;
    stop->setDefaultAction(cancel);
    stop->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 3, 6, 3);
    top->setSpacing(10);
    top->addWidget(m_progress);
    top->addWidget(m_summary, 1);
    top->addWidget(stop);
    auto* splitter = new QSplitter;
    splitter->addWidget(m_jobs);
    splitter->addWidget(m_log);
    splitter->setSizes({450, 900});

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(splitter, 1);
    return content;
}

void BuildPane::refresh() {
    const std::optional<Run>& run = m_builds.run();
    if (!run)
        return;
    m_placeholder->setMessage({});
    m_model->setRows(mapped(run->jobs, [](const JobProgress& job) {
        const Status status = statusOf(job);
        return TableModel::Row{
            job.id, status.mark, {job.module, status.text, elapsed(job)}, job.message};
    }));
    m_progress->setMaximum(static_cast<int>(run->jobs.size()));
    m_progress->setValue(static_cast<int>(run->count(State::Installed)));
    if (m_following)
        followAction(*run);
    const JobProgress* watched = findBy(run->jobs, &JobProgress::id, m_builds.watchedJob());
    const bool remark = watched && !watched->message.isEmpty();
    m_summary->setText(remark
                           ? tr("%1. %2: %3").arg(run->summary(), watched->module, watched->message)
                           : run->summary());
}

void BuildPane::followAction(const Run& run) {
    const JobProgress* watched = findBy(run.jobs, &JobProgress::id, m_builds.watchedJob());
    const JobProgress* next = findBy(run.jobs, &JobProgress::state, State::Failed);
    if (!next && (!watched || watched->isOver()))
        next = findBy(run.jobs, &JobProgress::state, State::Running);
    if (!next && !watched && !run.running && !run.jobs.isEmpty())
        next = &run.jobs.last();
    if (!next || next == watched)
        return;
    m_builds.watch(next->id);
    m_jobs->setCurrentIndex(m_model->indexOf(next->id));
}

void BuildPane::appendLog(const QString& text) {
    static const QRegularExpression terminalCodes(R"(\x1b\[[0-9;?]*[A-Za-z])");

    QTextCursor end(m_log->document());
    end.movePosition(QTextCursor::End);
    end.insertText(QString(text).remove(terminalCodes));
}

} // namespace cairn::ui
