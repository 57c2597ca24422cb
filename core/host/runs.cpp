#include "core/host/runs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"
#include "core/host/transfer.h"
#include "core/model/host_agent.h"
#include "core/plan/run_directory.h"

#include <QUuid>

namespace cairn {
namespace {

/// Sorts by time, and is unique among the admins who share a prefix.
QString newRunId() {
    return QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz") +
           QUuid::createUuid().toString(QUuid::Id128).left(3);
}

Run runOf(const QString& id, const QString& folder, const QJsonValue& plan) {
    const auto job = [](const QJsonValue& entry) {
        return JobProgress{entry["id"].toString(), entry["module"].toString(),
                           stringsOf(entry["needs"])};
    };
    return {.id = id,
            .folder = folder,
            .jobs = mapped(plan["jobs"].toArray(), job),
            .scheduler = plan["scheduler"].toString()};
}

Result<QList<Run>> askForRuns(Host& host, const QString& only) {
    const QString prefix = CAIRN_TRY(host.tree()).prefix;
    const QJsonObject answer =
        CAIRN_TRY(host.agent().ask("runs", {{"prefix", prefix}, {"only", only}}));
    return mapped(answer["runs"].toArray(), [&](const QJsonValue& entry) {
        Run run = runOf(entry["id"].toString(), entry["folder"].toString(), entry["plan"]);
        run.user = entry["user"].toString();
        run.isOwn = entry["user"] == answer["user"];
        run.update(entry["news"].toObject());
        // A scheduler may hide a colleague's jobs, and so not say that it has dropped blocked ones.
        if (!run.isOwn && std::ranges::all_of(run.jobs, &JobProgress::isOver))
            run.running = false;
        return run;
    });
}

} // namespace

Result<Run> startRun(Host& host, const Plan& plan) {
    CAIRN_TRY(sendSources(host, plan));
    CAIRN_TRY(markWanted(host, plan));
    for (const Tool& tool : filtered(plan.tools(), &Tool::isManaged))
        CAIRN_TRY(placeTool(host.agent(), tool, Tool::folderIn(plan.host.tree.prefix)));
    const Files files = runDirectory(plan);
    const QString id = newRunId();
    const QJsonObject started = CAIRN_TRY(
        host.agent().ask("start", {{"folder", plan.host.tree.prefix + "/.cairn/runs/" + id},
                                   {"contents", encoded(files)}}));
    return runOf(id, started["folder"].toString(), parseJson(files["plan.json"]));
}

Result<Run> followRun(Host& host, Run run) {
    QJsonObject offsets;
    for (const JobProgress& job : std::as_const(run.jobs)) {
        if (!job.isOver())
            offsets[job.id] = job.eventOffset;
    }
    run.update(CAIRN_TRY(host.agent().ask(
        "follow", {{"folder", run.folder}, {"offsets", offsets}, {"scheduler", run.scheduler}})));
    return run;
}

Result<> cancelRun(Host& host, const Run& run) {
    CAIRN_TRY(host.agent().ask("cancel", {{"folder", run.folder}, {"scheduler", run.scheduler}}));
    return {};
}

Result<QList<Run>> listRuns(Host& host) {
    return askForRuns(host, {});
}

Result<Run> findRun(Host& host, const QString& id) {
    if (const QList<Run> runs = CAIRN_TRY(askForRuns(host, id == u"last" ? QString() : id));
        !runs.isEmpty())
        return runs.first();
    return failure("unknown-run",
                   compose("The prefix has no run %1. `cairn runs` lists them.", id));
}

Result<QString> stampOfTree(Host& host) {
    const QString prefix = CAIRN_TRY(host.profile()).settings.tree.prefix;
    return CAIRN_TRY(host.agent().ask("tree_stamp", {{"prefix", prefix}}))
        .value("stamp")
        .toString();
}

QString shellCommand(const Host& host, const Run& run, const QString& job) {
    return commandLineFor(host.configured(), {"bash", "-l", run.folder + "/job.sh", "shell", job});
}

Result<Excerpt> readLog(Host& host, const QString& path, qint64 offset, qint64 size) {
    const QJsonObject answer =
        CAIRN_TRY(host.agent().ask("read", {{"path", path}, {"offset", offset}, {"size", size}}));
    return Excerpt{QByteArray::fromBase64(answer["bytes"].toString().toLatin1()),
                   answer["offset"].toInteger(), answer["size"].toInteger()};
}

Result<qint64> findInLog(Host& host, const QString& path, const QString& text, qint64 start) {
    return CAIRN_TRY(host.agent().ask("find", {{"path", path}, {"text", text}, {"start", start}}))
        .value("offset")
        .toInteger();
}

} // namespace cairn
