#include "ui/shared/problems/problem_list.h"

#include <QSet>

namespace cairn::ui {
namespace {

using Group = ListedProblem::Group;

bool isMendedOnHost(const Fix& fix) {
    return fix.action && (std::holds_alternative<SettingChange>(*fix.action) ||
                          std::holds_alternative<ToolAddition>(*fix.action) ||
                          std::holds_alternative<SourceProvision>(*fix.action) ||
                          std::holds_alternative<ManualCommand>(*fix.action));
}

Group groupOf(const Problem& problem) {
    const bool isOfHost =
        problem.location.file.isEmpty() || std::ranges::any_of(problem.fixes, isMendedOnHost);
    return isOfHost ? Group::Host : Group::Recipe;
}

Problem problemOf(const JobProgress& job) {
    const QString cause = job.cause.isEmpty() ? job.message : job.cause;
    return {"build-failed", ProblemList::tr("%1 has failed. %2").arg(job.module, cause)};
}

} // namespace

ProblemList::ProblemList(Workspace& workspace, TickedHosts& hosts, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_hosts(hosts) {
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemList::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &ProblemList::refresh);
    for (const auto news :
         {&TickedHosts::changed, &TickedHosts::planChanged, &TickedHosts::runChanged})
        connect(&hosts, news, this, &ProblemList::refresh);
}

qsizetype ProblemList::count(Severity severity) const {
    return std::ranges::count(m_all, severity,
                              [](const ListedProblem& one) { return one.problem.severity; });
}

void ProblemList::setIncludesSelection(bool includes) {
    m_includesSelection = includes;
    refresh();
}

void ProblemList::setOutdatedCopies(const Problems& problems) {
    m_outdatedCopies = problems;
    refresh();
}

Problems ProblemList::outdatedCopiesInUse() const {
    if (m_outdatedCopies.isEmpty())
        return {};
    const QStringList ids = mapped(recipeFilesOf(m_workspace.resolution().graph), &RecipeFile::id);
    QSet<QString> inUse(ids.begin(), ids.end());
    if (m_includesSelection && m_workspace.selection())
        inUse.insert(m_workspace.selection()->file().id());
    // Only saved texts have been compared, and the unsaved change may be the merge itself.
    for (const Document* document : m_workspace.modifiedDocuments())
        inUse.remove(document->file().id());
    return filtered(m_outdatedCopies,
                    [&](const Problem& problem) { return inUse.contains(problem.location.file); });
}

/// A problem of a recipe is listed once, however many hosts have it.
void ProblemList::refresh() {
    QList<ListedProblem> all;
    QSet<std::pair<QString, QString>> seen;
    const auto add = [&](const Problem& problem, const QString& host, bool isInGraph) {
        const Group group = groupOf(problem);
        const std::pair key(toText(problem.location), problem.message);
        if (group == Group::Recipe && seen.contains(key))
            return;
        seen.insert(key);
        all.append({group, problem, host, {}, isInGraph && problem.severity == Severity::Error});
    };
    const QString chosen = m_hosts.chosen().host().name();
    // For a recipe outside the graph, the stack's warning may be the recipe's own error.
    const Problems outside = m_includesSelection ? m_workspace.problemsOutsideGraph() : Problems();
    for (const Problem& problem : outside) {
        const Problem* same =
            findBy(m_workspace.resolution().problems, &Problem::message, problem.message);
        if (same && problem.severity < same->severity)
            add(problem, chosen, false);
    }
    for (const Problem& problem : m_hosts.chosen().problems())
        add(problem, chosen, true);
    for (const Builds* builds : m_hosts.all()) {
        const QString host = builds->host().name();
        for (const Problem& problem : host == chosen ? Problems() : builds->problems())
            add(problem, host, true);
        if (builds->failureToStart())
            all.append({Group::Build, *builds->failureToStart(), host});
        for (const JobProgress& job : builds->failures())
            all.append({Group::Build, problemOf(job), host, job.id});
    }
    for (const Problem& problem : outside) {
        if (!seen.contains({toText(problem.location), problem.message}))
            add(problem, chosen, false);
    }
    for (const Problem& problem : outdatedCopiesInUse())
        add(problem, chosen, false);
    std::ranges::stable_sort(all, {}, [](const ListedProblem& one) {
        return std::pair(one.group, one.problem.severity);
    });
    if (std::exchange(m_all, all) != all)
        emit changed();
}

} // namespace cairn::ui
