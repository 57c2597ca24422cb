#include "core/host/host.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/plan/run_directory.h"

#include <QUuid>

namespace cairn {
namespace {

Install installOf(const QJsonValue& survey) {
    using enum Install::State;
    static const QHash<QString, Install::State> states{{"installed", Installed},
                                                       {"foreign", Foreign},
                                                       {"unfinished", Unfinished},
                                                       {"occupied", Occupied}};
    return {states.value(survey["state"].toString(), Absent), survey["record"].toObject()};
}

/// Sorts by time, and is unique among the admins who share a prefix.
QString newRunId() {
    return QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-") +
           QUuid::createUuid().toString(QUuid::Id128).left(4);
}

} // namespace

Host::Host(HostSettings settings, Command python)
    : m_settings(std::move(settings)), m_agent(std::move(python)) {}

Result<HostSettings> Host::effectiveSettings() {
    HostSettings settings = m_settings;
    if (settings.cores == 0)
        settings.cores = CAIRN_TRY(m_agent.ask("abilities")).value("cores").toInt();
    return settings;
}

Result<Inventory> Host::survey(const QList<Job>& jobs) {
    const QJsonObject abilities = CAIRN_TRY(m_agent.ask("abilities"));
    Inventory inventory{.missingTools = stringsOf(abilities["missing_tools"]),
                        .moduleTool = abilities["module_tool"].toString(),
                        .moduleSyntax = abilities["module_syntax"].toString()};

    const auto place = [&](const Job& job) { return placeOf(job, m_settings); };
    const QJsonObject installs =
        CAIRN_TRY(m_agent.ask("survey", {{"places", jsonArray(jobs, place)}}));
    QSet<QString> packages;
    for (const Job& job : jobs) {
        inventory.installs.insert(job.id, installOf(installs[job.id]));
        for (const QStringList& choices : job.systemPackages)
            packages.unite({choices.begin(), choices.end()});
    }
    const QJsonObject found =
        CAIRN_TRY(m_agent.ask("find_packages", {{"names", jsonArray(packages)}}));
    for (const QString& name : stringsOf(found["present"]))
        inventory.systemPackages.insert(name);
    return inventory;
}

Result<Run> Host::start(const Plan& plan) {
    Run run{.id = newRunId()};
    run.folder = compose("%1/.cairn/runs/%2", m_settings.prefix, run.id);
    run.jobs = mapped(plan.jobs, [](const PlannedJob& planned) {
        return JobProgress{planned.job.id, planned.job.module.name, planned.needs};
    });
    QJsonObject encoded;
    const Files files = runDirectory(plan);
    for (const auto& [name, bytes] : files.asKeyValueRange())
        encoded[name] = QString::fromLatin1(bytes.toBase64());
    CAIRN_TRY(m_agent.ask("start", {{"run", run.folder}, {"files", encoded}}));
    return run;
}

Result<Run> Host::follow(Run run) {
    QJsonObject offsets;
    for (const JobProgress& job : std::as_const(run.jobs)) {
        if (!job.isOver())
            offsets[job.id] = job.eventOffset;
    }
    run.update(CAIRN_TRY(m_agent.ask("follow", {{"run", run.folder}, {"offsets", offsets}})));
    return run;
}

Result<> Host::cancel(const Run& run) {
    CAIRN_TRY(m_agent.ask("cancel", {{"run", run.folder}}));
    return {};
}

Result<Excerpt> Host::read(const QString& path, qint64 offset, qint64 size) {
    const QJsonObject answer =
        CAIRN_TRY(m_agent.ask("read", {{"path", path}, {"offset", offset}, {"size", size}}));
    return Excerpt{QByteArray::fromBase64(answer["bytes"].toString().toLatin1()),
                   answer["offset"].toInteger(), answer["size"].toInteger()};
}

} // namespace cairn
