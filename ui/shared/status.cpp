#include "ui/shared/status.h"

#include <QCoreApplication>

#include <array>

namespace cairn::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Status)
};

} // namespace

Status statusOf(const PlannedNode& node) {
    using enum PlannedNode::Action;
    switch (node.action) {
    case Build:
        return {Mark::ToDo, Words::tr("To build")};
    case Rebuild:
        return {Mark::ToDo, Words::tr("To rebuild")};
    case FromCache:
        return {Mark::ToDo, Words::tr("From a cache")};
    case Keep:
        return {Mark::Done, Words::tr("Installed")};
    case KeepOutOfDate:
        return {Mark::Warning, Words::tr("Out of date")};
    case Skip:
        return {Mark::Idle, Words::tr("Not needed")};
    case External:
        return {Mark::Idle, Words::tr("External")};
    }
    std::unreachable();
}

Status statusOf(const JobProgress& job) {
    using enum JobProgress::State;
    const QString step = job.step.left(1).toUpper() + job.step.mid(1);
    switch (job.state) {
    case Waiting:
        return {Mark::ToDo, step.isEmpty() ? Words::tr("Waiting") : step};
    case Running:
        return {Mark::Active, step.isEmpty() ? Words::tr("Starting") : step};
    case Installed:
        return {Mark::Done, Words::tr("Installed")};
    case Failed:
        return {Mark::Error, Words::tr("Failed")};
    case Blocked:
        return {Mark::Idle, Words::tr("Blocked")};
    case Cancelled:
        return {Mark::Idle, Words::tr("Cancelled")};
    }
    std::unreachable();
}

QHash<QString, Status> statusesOf(const QList<PlannedNode>& planned, const Run* run) {
    QHash<QString, Status> statuses;
    for (const PlannedNode& node : planned)
        statuses[node.id] = statusOf(node);
    for (const JobProgress& job : run ? run->jobs : QList<JobProgress>()) {
        const bool stillWrong =
            job.state != JobProgress::State::Installed && statuses[job.id].mark == Mark::ToDo;
        if (run->running || stillWrong)
            statuses[job.id] = statusOf(job);
    }
    return statuses;
}

QHash<QString, Status> statusesOf(const Graph& graph, const Builds& builds) {
    QHash<QString, Status> statuses = statusesOf(builds.lastPlanned(), builds.run());
    QSet<QString> refused;
    for (const Problem& problem : builds.problems()) {
        if (problem.severity == Severity::Error)
            refused.insert(problem.location.file);
    }
    for (const Node& node : graph.nodes) {
        if (node.state == Node::State::Missing)
            statuses[node.id] = {Mark::Error, Words::tr("No recipe")};
        else if (node.state == Node::State::Broken)
            statuses[node.id] = {Mark::Error, Words::tr("Has errors")};
        else if (node.file && refused.contains(node.file->id()))
            statuses[node.id] = {Mark::Warning, Words::tr("Cairn cannot build it")};
    }
    return statuses;
}

QHash<QString, Status> statusesOf(const FilteredGraph& shown, const Graph& whole,
                                  const Builds& builds) {
    if (!shown.marks)
        return statusesOf(whole, builds);
    QHash<QString, Status> statuses;
    for (const Node& node : shown.graph.nodes)
        statuses[node.id] = shown.marks->contains(node.id)
                                ? statusOf(shown.marks->value(node.id).kind)
                                : Status{Mark::Idle, Words::tr("The same")};
    return statuses;
}

Status statusOf(Comparison::Mark::Kind change) {
    const std::array kinds{Status{Mark::Added, Words::tr("Added")},
                           Status{Mark::Removed, Words::tr("Removed")},
                           Status{Mark::Changed, Words::tr("Changed")}};
    return kinds.at(std::to_underlying(change));
}

Status mostPressing(const QHash<QString, Status>& statuses, const QStringList& ids) {
    using enum Mark;
    static const QList<Mark> order{Error, Active, Warning, Hint, ToDo, Done, Idle};
    return std::ranges::min(mapped(ids, [&](const QString& id) { return statuses.value(id); }), {},
                            [](const Status& status) { return order.indexOf(status.mark); });
}

} // namespace cairn::ui
