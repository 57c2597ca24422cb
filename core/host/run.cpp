#include "core/host/run.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/last_job.h"

#include <QHash>
#include <QJsonArray>

namespace cairn {
namespace {

using State = JobProgress::State;

constexpr double latestSecond = 1e11;

void apply(const QJsonValue& event, JobProgress& job) {
    static const QHash<QString, State> states{{"started", State::Running},
                                              {"step", State::Running},
                                              {"installed", State::Installed},
                                              {"failed", State::Failed},
                                              {"cancelled", State::Cancelled}};
    const QString kind = event["event"].toString();
    const double seconds = std::clamp(event["time"].toDouble(), 0.0, latestSecond);
    const auto time = QDateTime::fromMSecsSinceEpoch(qRound64(seconds * 1000));
    job.state = states.value(kind, job.state);
    job.step = event["step"].toString(job.step);
    job.message = event["message"].toString();
    job.cause = event["cause"].toString();
    job.causeOffset = event["cause_offset"].toInteger(-1);
    if (kind == u"started") {
        job.started = time;
        job.step.clear(); // It has left the queue.
    }
    job.ended = job.isOver() ? time : QDateTime();
}

} // namespace

qsizetype Run::count(State state) const {
    return std::ranges::count(jobs, state, &JobProgress::state);
}

QDateTime Run::started() const {
    return QDateTime::fromString(id.left(15) + 'Z', "yyyyMMdd-HHmmsst").toLocalTime();
}

QString Run::summary() const {
    const JobProgress* last = findBy(jobs, &JobProgress::id, lastJobId);
    QStringList parts;
    for (const State state : {State::Installed, State::Failed, State::Blocked, State::Cancelled,
                              State::Running, State::Waiting}) {
        if (const qsizetype number = count(state) - (last && last->state == state ? 1 : 0))
            parts.append(compose("%1 %2", number, nameOf(state)));
    }
    if (last)
        parts.append(last->module + ' ' +
                     (last->state == State::Installed ? "updated" : nameOf(last->state)));
    return parts.join(", ");
}

void Run::update(const QJsonObject& news) {
    running = news["running"].toBool();
    const QJsonObject nodes = news["nodes"].toObject();
    QHash<QString, QString> failures; // For each job that cannot succeed, the module to blame.
    for (JobProgress& job : jobs) {
        for (const QJsonValue event : nodes[job.id]["events"].toArray())
            apply(event, job);
        job.eventOffset = nodes[job.id]["offset"].toInteger(job.eventOffset);

        const auto blocker = std::ranges::find_if(
            job.needs, [&](const QString& need) { return failures.contains(need); });
        if (blocker != job.needs.end() && job.state != State::Installed) {
            job.state = State::Blocked;
            job.message = compose("It needs %1, which failed.", failures[*blocker]);
            failures.insert(job.id, QString(failures[*blocker]));
        } else if (!running && !job.isOver() && news["cancelled"].toBool()) {
            job.state = State::Cancelled;
        } else if (!running && !job.isOver()) {
            job.message = job.state == State::Running
                              ? "It was killed. The next build puts back whatever it had moved."
                              : compose("The run ended before it started. See %1/log.", folder);
            job.state = State::Failed;
        }
        if (job.state == State::Failed)
            failures.insert(job.id, job.module);
    }
}

QString nameOf(State state) {
    switch (state) {
    case State::Waiting:
        return "waiting";
    case State::Running:
        return "building";
    case State::Installed:
        return "installed";
    case State::Failed:
        return "failed";
    case State::Blocked:
        return "blocked";
    case State::Cancelled:
        return "cancelled";
    }
    std::unreachable();
}

} // namespace cairn
