#include "ui/status_bar.h"

#include "core/base/text.h"
#include "ui/shared/look.h"
#include "ui/shared/progress_strip.h"

#include <QAction>
#include <QLabel>
#include <QToolButton>

namespace cairn::ui {
namespace {

constexpr int messageMilliseconds = 15'000;

void showCount(const ProblemList& problems, QToolButton* button) {
    QStringList parts;
    std::optional<Mark> worst;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Hint}) {
        if (const qsizetype count = problems.count(severity)) {
            parts.append(counted(count, nameOf(severity)));
            worst = worst.value_or(markOf(severity));
        }
    }
    button->setText(worst ? parts.join(", ") : StatusBar::tr("No problems"));
    button->setIcon(iconOf(worst.value_or(Mark::Done)));
}

void showRuns(const TickedHosts& hosts, ProgressStrip* strip) {
    QStringList names;
    qsizetype over = 0;
    qsizetype all = 0;
    for (const Builds* builds : filtered(hosts.all(), &Builds::isRunning)) {
        names.append(builds->host().name());
        if (const Run* run = builds->run(); run && run->running) {
            over += std::ranges::count_if(run->jobs, &JobProgress::isOver);
            all += run->jobs.size();
        }
    }
    const QString words =
        all > 0 ? StatusBar::tr("Building on %1: %2 of %3").arg(names.join(", ")).arg(over).arg(all)
                : StatusBar::tr("Starting on %1").arg(names.join(", "));
    strip->report(names.isEmpty() ? QString() : words, static_cast<int>(over),
                  static_cast<int>(all));
}

} // namespace

StatusBar::StatusBar(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
                     GitActions& git, QAction* showProblems, QAction* cancelRuns)
    : m_message(clippedLabel()) {
    setSizeGripEnabled(false);
    addCounts(problems, *git.changes, showProblems);
    m_message->setAccessibleName(tr("Message"));
    addWidget(m_message, 1);
    m_lapsing.setSingleShot(true);
    connect(&m_lapsing, &QTimer::timeout, m_message, &QLabel::clear);

    ProgressStrip* reading = addStrip(tr("Stop reading recipes"));
    connect(&workspace.repositories(), &Repositories::progress, reading,
            [reading](int done, int total) {
                reading->report(done < total ? tr("Reading %L1 recipes").arg(total) : QString(),
                                done, total);
            });
    connect(reading, &ProgressStrip::stopWanted, &workspace.repositories(),
            &Repositories::stopIndexing);
    ProgressStrip* transfer = addStrip(tr("Cancel the transfer"));
    connect(git.remotes, &Remotes::progress, transfer, &ProgressStrip::report);
    connect(transfer, &ProgressStrip::stopWanted, git.cancel, &QAction::trigger);
    ProgressStrip* building = addStrip(tr("Cancel all runs"));
    for (const auto news : {&TickedHosts::changed, &TickedHosts::runChanged})
        connect(&hosts, news, building, [=, &hosts] { showRuns(hosts, building); });
    connect(building, &ProgressStrip::stopWanted, cancelRuns, &QAction::trigger);
}

void StatusBar::say(const QString& words) {
    m_message->setText(words);
    m_lapsing.start(messageMilliseconds);
}

void StatusBar::addCounts(const ProblemList& problems, const Changes& changes,
                          QAction* showProblems) {
    auto* errors = new QToolButton;
    auto* files = new QToolButton;
    for (QToolButton* button : {errors, files}) {
        button->setAutoRaise(true);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        addWidget(button);
    }
    errors->setObjectName("problemCount");
    errors->setCheckable(true);
    connect(errors, &QToolButton::clicked, showProblems, &QAction::trigger);
    connect(showProblems, &QAction::toggled, errors, &QToolButton::setChecked);
    connect(&problems, &ProblemList::changed, errors,
            [=, &problems] { showCount(problems, errors); });
    showCount(problems, errors);

    files->setObjectName("changeCount");
    files->setIcon(iconOf(Mark::Changed));
    files->hide();
    connect(files, &QToolButton::clicked, this, &StatusBar::changesWanted);
    connect(&changes, &Changes::changed, files, [=, &changes] {
        qsizetype count = 0;
        for (const RepositoryStatus& status : changes.statuses())
            count += status.changes.size();
        files->setText(counted(count, tr("uncommitted file")));
        files->setVisible(count > 0);
    });
}

ProgressStrip* StatusBar::addStrip(const QString& stopText) {
    auto* strip = new ProgressStrip(stopText);
    addPermanentWidget(strip);
    strip->hide();
    return strip;
}

} // namespace cairn::ui
