#include "core/plan/plan.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/plan/changes.h"
#include "core/plan/host_obstacles.h"
#include "core/plan/module_defaults.h"
#include "core/plan/nearest_install.h"
#include "core/plan/outages.h"

#include <ranges>

namespace cairn {
namespace {

using Action = PlannedNode::Action;
using State = Install::State;

QString whoInstalled(const Install& install) {
    return install.tree.isEmpty() ? "Another tool installed it."
                                  : compose("It is in %1.", install.tree);
}

/// An install is wanted unless its record says that it is only a dependency.
bool isWanted(const Install& install) {
    if (install.record.id.isEmpty())
        return install.state == State::Foreign;
    return !install.record.isDependency || install.state == State::Replaced;
}

/// The part of an install's record that does not depend on other installs.
InstallRecord recordOf(const Job& job, const PlannedNode& planned, const Inventory& inventory) {
    InstallRecord record{.id = planned.id,
                         .module = planned.module,
                         .installFolder = job.installFolder,
                         .fingerprint = job.fingerprint,
                         .settings = job.settings,
                         .influences = influencesOf(job, inventory),
                         .level = job.module.level,
                         .commit = job.commit,
                         .builder = job.builder,
                         .standsFor = job.module.standsFor};
    if (!planned.tool.name.isEmpty())
        record.tool = planned.tool;
    if (const auto* package = job.as<PackageBuild>())
        record.configuration = package->configuration;
    return record;
}

template <typename Build>
void nameTool(const Build* build, PlannedNode& planned) {
    if (!build)
        return;
    planned.reason = (planned.reason + ' ' + build->reason).trimmed();
    planned.tool = build->tool;
}

class Planner {
public:
    Planner(const Work& work, const Inventory& inventory, Rebuild rebuild,
            const RebuildReasons& named)
        : m_work(work),
          m_graph(work.graph),
          m_inventory(inventory),
          m_rebuild(rebuild),
          m_facts(m_graph.nodes.size()) {
        QHash<QString, const Job*> jobsById;
        for (const Job& job : work.jobs)
            jobsById.insert(job.id, &job);
        for (qsizetype i = 0; i < m_facts.size(); ++i) {
            m_facts[i].job = jobsById.value(m_graph.nodes[i].id);
            if (!m_facts[i].job || !m_facts[i].job->as<StoreBuild>())
                m_facts[i].install = inventory.installs.value(m_graph.nodes[i].id);
            m_facts[i].request = named.value(m_graph.nodes[i].module);
            m_facts[i].needed = !m_facts[i].request.isEmpty();
        }
        if (!named.isEmpty())
            return;
        for (const qsizetype root : m_graph.roots) {
            m_facts[root].target = m_facts[root].needed = true;
            if (rebuild == Rebuild::TargetsAndOutOfDate)
                m_facts[root].request = "A rebuild was asked for.";
        }
    }

    Plan plan(const HostSettings& host) {
        for (qsizetype node = 0; node < m_facts.size(); ++node)
            compareWithRecord(node);
        Plan plan{{QList<PlannedNode>(m_facts.size())}, host, m_inventory.moduleSyntax};
        for (qsizetype node = m_facts.size() - 1; node >= 0; --node)
            plan.nodes[node] = decide(node);
        plan.jobs.reserve(plan.countToBuild() + 1);
        for (qsizetype node = 0; node < m_facts.size(); ++node)
            schedule(node, plan);
        for (const Facts& facts : std::as_const(m_facts))
            plan.problems += faultsOfRecord(facts);
        plan.problems += m_ofHost.values();
        scheduleLastJob(plan);
        if (!plan.jobs.isEmpty())
            checkHost(plan);
        return plan;
    }

private:
    struct Facts {
        const Job* job = nullptr;
        Install install;
        bool target = false;
        bool needed = false;
        QString request;   ///< Why the user wants it rebuilt, if they do.
        QString outOfDate; ///< Why, if it is. So is all that loads it.
        QString doubt;     ///< Why it may be out of date, which concerns no other node.
        QStringList gates; ///< The jobs that must succeed before its module works.
    };

    /// An install is out of date if what went into it has changed, or anything that it loads has.
    void compareWithRecord(qsizetype node) {
        Facts& facts = m_facts[node];
        const InstallRecord& record = facts.install.record;
        if (facts.install.state == State::Replaced)
            facts.outOfDate = "Another tool has built it again, so Cairn does not know what it is.";
        if (facts.install.state != State::Installed)
            return;
        QStringList changes{changeOfIngredients(*facts.job, record)};
        QStringList doubts{changeOfInfluences(*facts.job, record, m_inventory)};
        QMap<QString, QString> unused = record.builtWith;
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (edge.isForRunning())
                changes.append(changeOfDependency(edge, record));
            else
                doubts.append(changeOfDependency(edge, record));
            unused.remove(m_graph.nodes[edge.to].id);
        }
        // A node's hash covers its edges. An install under a former hash has other ids for them.
        if (!unused.isEmpty() && record.knows("build_tools") && m_graph.nodes[node].hash.isEmpty())
            changes.append(
                compose("It was built with %1, which it no longer needs.", unused.firstKey()));
        changes.removeAll(QString());
        doubts.removeAll(QString());
        facts.outOfDate = changes.value(0);
        facts.doubt = doubts.value(0);
    }

    QString changeOfDependency(const Edge& edge, const InstallRecord& record) const {
        const Facts& dependency = m_facts[edge.to];
        const Node& named = m_graph.nodes[edge.to];
        const auto& stamps = edge.isForRunning() ? record.builtWith : record.buildTools;
        if (edge.isForRunning() && !dependency.outOfDate.isEmpty())
            return compose("%1 is out of date.", named.module);
        // Earlier releases noted no build tools, and knew fewer of the edges that hooks add.
        if (!stamps.contains(named.id))
            return record.knows("build_tools") && named.hash.isEmpty()
                       ? compose("It was built without %1.", named.module)
                       : QString();
        if (dependency.install.state == State::Installed &&
            stamps[named.id] != dependency.install.record.stamp)
            return compose("%1 has changed since it was built.", named.module);
        return {};
    }

    /// A damaged record stops only what would have to replace it.
    Problems faultsOfRecord(const Facts& facts) const {
        if (facts.install.fault.isEmpty() || !facts.needed)
            return {};
        const bool canBeUsed =
            !facts.target && facts.request.isEmpty() && facts.install.state == State::Foreign;
        return {{"host", facts.install.fault, {}, canBeUsed ? Severity::Warning : Severity::Error}};
    }

    QString reasonToBuild(const Facts& facts) const {
        if (facts.install.state == State::Unfinished)
            return "Another run has it, or was killed.";
        if (facts.install.state == State::Deleted)
            return "Its folder has been deleted.";
        if (!facts.install.record.id.isEmpty())
            return "Its module is gone or hidden. What is left of it goes to the trash.";
        return differenceFromInstalled(*facts.job, m_inventory);
    }

    std::pair<Action, QString> actionFor(const Facts& facts, const Node& node) const {
        const State state = facts.install.state;
        const bool present =
            state == State::Installed || state == State::Replaced || state == State::Foreign;
        if (node.isInstalled)
            return {Action::Keep, "No repository has its recipe any more."};
        const bool isAskedAgain = !facts.request.isEmpty();
        if (m_work.installedElsewhere.contains(node.id)) {
            if (facts.job && isAskedAgain)
                return {Action::Rebuild, facts.request};
            return {Action::Keep, m_work.installedElsewhere[node.id]};
        }
        if (!facts.job)
            return {Action::External, node.state == Node::State::External
                                          ? "The host provides it."
                                          : "Cairn brings its own."};
        if (isAskedAgain && (present || state == State::Unfinished))
            return {Action::Rebuild, facts.request};
        if (facts.needed && !facts.outOfDate.isEmpty())
            return {m_rebuild == Rebuild::Nothing ? Action::KeepOutOfDate : Action::Rebuild,
                    facts.outOfDate};
        if (facts.needed && !facts.doubt.isEmpty())
            return {m_rebuild == Rebuild::OutOfDate ? Action::Rebuild : Action::KeepOutOfDate,
                    facts.doubt};
        if (present)
            return {Action::Keep,
                    state == State::Foreign ? whoInstalled(facts.install) : facts.outOfDate};
        if (!facts.needed)
            return {Action::Skip, m_work.inCaches.isEmpty()
                                      ? "What needs it is already installed."
                                      : "What needs it is installed, or comes from a build cache."};
        return actionForAbsent(facts, node);
    }

    std::pair<Action, QString> actionForAbsent(const Facts& facts, const Node& node) const {
        const QString cache = m_work.inCaches.value(node.id);
        if (cache.isEmpty())
            return {Action::Build, reasonToBuild(facts)};
        if (facts.job->as<StoreBuild>())
            return {Action::FromCache, compose("The build cache %1 has it.", cache)};
        return {
            Action::Build,
            compose("The build cache %1 has it, but only Spack can install from there.", cache)};
    }

    PlannedNode decide(qsizetype node) {
        const Facts& facts = m_facts[node];
        const auto [action, reason] = actionFor(facts, m_graph.nodes[node]);
        PlannedNode planned{m_graph.nodes[node].id, m_graph.nodes[node].module, action,
                            facts.job ? facts.job->builder : QString(), reason};
        planned.isOtherSoftware = action == Action::KeepOutOfDate && !facts.outOfDate.isEmpty();
        planned.isWanted = facts.target && action != Action::External;
        if (planned.runs()) {
            nameTool(facts.job->as<DelegatedBuild>(), planned);
            nameTool(facts.job->as<StoreBuild>(), planned);
        }
        // What another tool installed may have been built without some of its dependencies.
        const bool mustLoad =
            facts.needed && (!facts.install.record.id.isEmpty() || action == Action::FromCache);
        const bool compiles = planned.runs() && action != Action::FromCache;
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (compiles || (mustLoad && edge.isForRunning()))
                m_facts[edge.to].needed = true;
        }
        return planned;
    }

    void schedule(qsizetype node, Plan& plan) {
        Facts& facts = m_facts[node];
        const PlannedNode& planned = plan.nodes[node];
        QStringList needs;
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (planned.runs() || edge.isForRunning())
                needs += m_facts[edge.to].gates;
        }
        needs.removeDuplicates();
        facts.gates = planned.runs() ? QStringList{planned.id} : needs;
        if (!planned.runs())
            return;
        InstallRecord record = recordOf(*facts.job, planned, m_inventory);
        record.isDependency = !facts.target && !isWanted(facts.install);
        for (const Edge& edge : m_graph.nodes[node].edges) {
            const Node& needed = m_graph.nodes[edge.to];
            (edge.isForRunning() ? record.builtWith : record.buildTools).insert(needed.id, {});
            if (edge.isForRunning() && (m_facts[edge.to].job || needed.isInstalled))
                record.loads.append(needed.module);
        }
        plan.jobs.append({*facts.job, needs, record.builtWith.keys() + record.buildTools.keys(),
                          planned.action == Action::Rebuild, record, facts.install.record});
        for (const Problem& problem : obstaclesTo(facts, m_graph.nodes[node], plan.host)) {
            if (!problem.location.file.isEmpty())
                plan.problems.append(problem);
            else if (m_ofHost.contains(problem.message))
                m_ofHost[problem.message].related += problem.related;
            else
                m_ofHost.insert(problem.message, problem);
        }
    }

    void scheduleLastJob(Plan& plan) const {
        if (!m_work.lastJob || (plan.jobs.isEmpty() && !m_work.isLastJobDue))
            return;
        const Job& job = *m_work.lastJob;
        PlannedNode planned{job.id, job.module.name};
        nameTool(job.as<StoreBuild>(), planned);
        plan.jobs.append({.job = job,
                          .needs = mapped(plan.jobs, [](const PlannedJob& p) { return p.job.id; }),
                          .record = recordOf(job, planned, m_inventory)});
        plan.updatedLast = job.module.name;
        plan.problems += job.refusals;
    }

    Problems obstaclesTo(const Facts& facts, const Node& node, const HostSettings& host) const {
        Problems problems = facts.job->refusals;
        const Location recipe{node.file ? node.file->id() : QString()};
        if (facts.install.state == State::Occupied)
            problems.append(
                {"occupied",
                 compose("%1 holds files, and has neither a module nor a record. Move it away.",
                         facts.job->installFolder),
                 recipe});
        return problems + obstaclesOnHost(*facts.job, m_inventory, host);
    }

    void checkHost(Plan& plan) const {
        for (const QString& folder : {plan.host.tree.prefix, plan.host.tree.buildRoot(),
                                      plan.host.tree.softwareRoot(), plan.host.tree.moduleRoot()}) {
            if (!isPlainWord(folder)) {
                plan.problems.append(
                    {"unsafe-name",
                     compose("Recipes and makefiles do not quote paths, so Cairn will not build "
                             "in '%1'. Choose a folder with only letters, digits and _-+.@",
                             folder)});
                break;
            }
        }
        plan.problems +=
            m_inventory.faults + m_work.hostProblems + changedDefaults(plan, m_inventory);
        const Cpu& known = m_inventory.prefixCpu;
        const bool native = std::ranges::any_of(
            plan.jobs, [](const PlannedJob& p) { return p.job.tunedForHostCpu; });
        if (native && !known.kind.isEmpty() && known.kind != m_inventory.cpu.kind)
            plan.problems.append(
                {"other-cpu", compose("The prefix is built for %1, and -march=native would mean %2 "
                                      "here. Use another prefix or partition, or set optarch.",
                                      known.name, m_inventory.cpu.name)});
        plan.problems += outagesOf(plan, m_inventory);
    }

    const Work& m_work;
    const Graph& m_graph;
    const Inventory& m_inventory;
    Rebuild m_rebuild;
    QList<Facts> m_facts;
    QMap<QString, Problem> m_ofHost; ///< What many jobs may have to say, said once. By message.
};

} // namespace

Result<Plan> Plan::upTo(const QString& node) const {
    Plan part = *this;
    QSet<QString> wanted{node};
    for (const PlannedJob& planned : jobs | std::views::reverse) {
        if (wanted.contains(planned.job.id))
            wanted += QSet<QString>(planned.needs.begin(), planned.needs.end());
    }
    part.jobs.removeIf([&](const PlannedJob& one) { return !wanted.contains(one.job.id); });
    part.updatedLast.clear();
    part.nodes.removeIf(
        [&](const PlannedNode& one) { return one.runs() && !wanted.contains(one.id); });
    for (PlannedNode& one : part.nodes)
        one.isWanted = one.id == node;
    return part;
}

qsizetype PlanOverview::countToBuild() const {
    return std::ranges::count_if(nodes, &PlannedNode::runs);
}

QList<const Job*> Plan::jobsToRun() const {
    return mapped(jobs, [](const PlannedJob& planned) { return &planned.job; });
}

QList<Tool> Plan::tools() const {
    QList<Tool> tools;
    for (const PlannedJob& planned : jobs) {
        if (planned.record.tool && !tools.contains(*planned.record.tool))
            tools.append(*planned.record.tool);
    }
    return tools;
}

qsizetype PlanOverview::count(Action action) const {
    return std::ranges::count(nodes, action, &PlannedNode::action);
}

Plan makePlan(const Work& work, const Inventory& inventory, const HostSettings& host,
              Rebuild rebuild, const RebuildReasons& named) {
    Plan plan = Planner(work, inventory, rebuild, named).plan(host);
    plan.problems = work.problems + plan.problems;
    plan.sharedFiles = work.sharedFiles;
    plan.usage = work.usage.isEmpty() ? "module use " + host.tree.modulePath() : work.usage;
    return plan;
}

QString nameOf(Action action) {
    switch (action) {
    case Action::Build:
        return "build";
    case Action::Rebuild:
        return "rebuild";
    case Action::FromCache:
        return "from cache";
    case Action::Keep:
        return "installed";
    case Action::KeepOutOfDate:
        return "out of date";
    case Action::Skip:
        return "not needed";
    case Action::External:
        return "external";
    }
    std::unreachable();
}

} // namespace cairn
