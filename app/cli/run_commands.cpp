#include "app/cli/commands.h"
#include "app/cli/following.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::cli {
namespace {

constexpr qint64 pieceBytes = 4 << 20;

Result<RunOnHost> namedRun(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    return RunOnHost{host, CAIRN_TRY(findRun(*host, arguments.operands.first()))};
}

/// Here `last` means the user's own last run. A colleague's is ended only by its id.
Result<RunOnHost> runToCancel(const Arguments& arguments) {
    const RunOnHost named = CAIRN_TRY(namedRun(arguments));
    if (named.run.isOwn || arguments.operands.first() != u"last")
        return named;
    const QList<Run> all = CAIRN_TRY(listRuns(*named.host));
    if (const Run* own = findBy(all, &Run::isOwn, true))
        return RunOnHost{named.host, *own};
    return failure("unknown-run", compose("You have no run there. To end that of %1, name it: %2.",
                                          named.run.user, named.run.id));
}

/// Shows the run from its beginning.
Result<Run> replay(RunOnHost entry, const Arguments& arguments) {
    entry.run.running = true;
    for (JobProgress& job : entry.run.jobs)
        job = {job.id, job.module, job.needs};
    QList runs{entry};
    CAIRN_TRY(followToEnd(runs, OnInterrupt::Leave));
    print(runs.first().run.summary() + '.', Stream::Messages);
    if (arguments.json)
        printJson({{"run", toJson(runs.first().run)}});
    return runs.first().run;
}

} // namespace

Outcome runs(const Arguments& arguments) {
    const QList<Run> found = CAIRN_TRY(listRuns(*CAIRN_TRY(openOneHost(arguments))));
    if (arguments.json)
        printJson({{"runs", jsonArray(found, [](const Run& run) { return toJson(run); })}});
    else
        printTable(mapped(found, [](const Run& run) {
            return QStringList{run.id, run.user, run.running ? "running" : "ended", run.summary()};
        }));
    return Exit::Success;
}

Outcome attach(const Arguments& arguments) {
    return CAIRN_TRY(replay(CAIRN_TRY(namedRun(arguments)), arguments)).succeeded() ? Exit::Success
                                                                                    : Exit::Failure;
}

Outcome cancel(const Arguments& arguments) {
    const RunOnHost entry = CAIRN_TRY(runToCancel(arguments));
    if (entry.run.running)
        CAIRN_TRY(cancelRun(*entry.host, entry.run));
    CAIRN_TRY(replay(entry, arguments));
    return Exit::Success;
}

Outcome log(const Arguments& arguments) {
    const auto [host, run] = CAIRN_TRY(namedRun(arguments));
    const QString node = arguments.operands.last();
    const auto job = std::ranges::find_if(run.jobs, [&](const JobProgress& j) {
        return j.id == node || j.module == node || j.module.startsWith(node + '/');
    });
    if (job == run.jobs.end())
        return failure("unknown-run", compose("The run has no job %1. It has %2.", node,
                                              mapped(run.jobs, &JobProgress::module).join(", ")));
    for (Excerpt piece{{}, 0, 1}; piece.end() < piece.fileSize;) {
        piece = CAIRN_TRY(readLog(*host, run.logOf(job->id), piece.end(), pieceBytes));
        printBytes(piece.bytes);
    }
    return Exit::Success;
}

} // namespace cairn::cli
