#include "app/cli/following.h"

#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/text.h"

#include <csignal>
#include <ranges>
#include <thread>

namespace cairn::cli {
namespace {

constexpr qint64 excerptBytes = 16 << 10;
constexpr qsizetype excerptLines = 15;

volatile std::sig_atomic_t interrupted = 0;

/// From the first real error on, or else the end of the log.
Result<> printFailure(Host& host, const Run& run, const JobProgress& job) {
    const bool known = job.causeOffset >= 0;
    const Excerpt excerpt = CAIRN_TRY(
        readLog(host, run.logOf(job.id), known ? job.causeOffset : -excerptBytes, excerptBytes));
    if (excerpt.bytes.isEmpty())
        return {};
    QStringList lines = QString::fromUtf8(excerpt.bytes).trimmed().split('\n');
    lines.removeAll("error: " + job.message);
    const qsizetype first = known ? 0 : std::max<qsizetype>(0, lines.size() - excerptLines);
    for (const QString& line : lines.mid(first, excerptLines))
        print("    | " + line, Stream::Messages);
    print("    The whole log: " + shortened(run.logOf(job.id)), Stream::Messages);
    if (job.step != u"fetch")
        print("    A shell in this build: " + shellCommand(host, run, job.id), Stream::Messages);
    return {};
}

Result<> printChanges(Host& host, const Run& before, const Run& after, const QString& lead) {
    auto over = std::ranges::count_if(before.jobs, &JobProgress::isOver);
    for (const auto& [was, job] : std::views::zip(before.jobs, after.jobs)) {
        if (job.state == was.state && job.step == was.step)
            continue;
        over += job.isOver() ? 1 : 0;
        const QString what = job.isOver() ? nameOf(job.state) + ". " + job.message : job.step;
        if (!what.isEmpty())
            print(compose("%1[%2/%3] %4: %5", lead, over, after.jobs.size(), job.module,
                          what.trimmed()),
                  Stream::Messages);
        if (job.state == JobProgress::State::Failed)
            CAIRN_TRY(printFailure(host, after, job));
    }
    return {};
}

Result<Run> lookAgain(Host& host, const Run& run) {
    auto next = followRun(host, run);
    if (!next && next.error().code == u"unreachable")
        next = followRun(host, run);
    if (!next)
        next.error().message += compose(" The run goes on: `cairn attach %1` follows it.", run.id);
    return next;
}

} // namespace

Result<> followToEnd(QList<RunOnHost>& runs, OnInterrupt onInterrupt) {
    if (onInterrupt == OnInterrupt::Cancel)
        std::signal(SIGINT, [](int) {
            interrupted = 1;
            std::signal(SIGINT, SIG_DFL);
        });
    const auto isRunning = [](const RunOnHost& entry) { return entry.run.running; };
    using std::chrono::milliseconds;
    // Each pause is a small part of the time so far, so noticing the end late costs little.
    for (milliseconds waited{}; std::ranges::any_of(runs, isRunning);) {
        const milliseconds pause =
            std::max(std::clamp(waited / 50, milliseconds(15), milliseconds(250)),
                     runs.first().run.leastPause());
        std::this_thread::sleep_for(pause);
        waited += pause;
        const bool cancel = interrupted != 0;
        if (cancel)
            interrupted = 0;
        for (auto& [host, run] : runs | std::views::filter(isRunning)) {
            if (cancel)
                CAIRN_TRY(cancelRun(*host, run));
            const Run before = std::exchange(run, CAIRN_TRY(lookAgain(*host, run)));
            CAIRN_TRY(printChanges(*host, before, run,
                                   runs.size() > 1 ? host->configured().name + ' ' : QString()));
        }
    }
    return {};
}

QJsonObject toJson(const Run& run) {
    const auto entry = [&](const JobProgress& job) {
        return QJsonObject{{"id", job.id},
                           {"module", job.module},
                           {"state", nameOf(job.state)},
                           {"step", job.step},
                           {"message", job.message},
                           {"cause", job.cause},
                           {"log", run.logOf(job.id)}};
    };
    return {{"id", run.id},
            {"folder", run.folder},
            {"running", run.running},
            {"jobs", jsonArray(run.jobs, entry)}};
}

} // namespace cairn::cli
