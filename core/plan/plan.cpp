#include "core/plan/plan.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/plan/host_obstacles.h"
#include "core/plan/module_defaults.h"
#include "core/plan/nearest_install.h"

namespace cairn {
namespace {

using Action = PlannedNode::Action;
using State = Install::State;

QString whoInstalled(const Install& install) {
    return install.tree.isEmpty() ? "Another tool installed it."
                                  : compose("It is in %1.", install.tree);
}

/// The part of an install's record that does not depend on other installs.
InstallRecord recordOf(const Job& job, const PlannedNode& planned) {
    InstallRecord record{.id = planned.id,
                         .module = planned.module,
                         .installFolder = job.installFolder,
                         .fingerprint = job.fingerprint,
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

class Planner {
public:
    Planner(const Work& work, const Inventory& inventory, Rebuild rebuild)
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
            m_facts[i].install = inventory.installs.value(m_graph.nodes[i].id);
        }
        for (const qsizetype root : m_graph.roots)
            m_facts[root].target = m_facts[root].needed = true;
    }

    Plan plan(const HostSettings& host) {
        for (qsizetype node = 0; node < m_facts.size(); ++node)
            compareWithRecord(node);
        Plan plan{host, m_inventory.moduleSyntax, QList<PlannedNode>(m_facts.size()), {}, {}};
        for (qsizetype node = m_facts.size() - 1; node >= 0; --node)
            plan.nodes[node] = decide(node);
        for (qsizetype node = 0; node < m_facts.size(); ++node)
            schedule(node, plan);
        plan.problems += m_ofHost.values();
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
        QString outOfDate; ///< Why, if it is.
        QString stamp;     ///< Names the install that the node will have after the run.
        QStringList gates; ///< The jobs that must succeed before its module works.
    };

    /// An install is out of date if its recipe has changed, or anything that it loads has.
    void compareWithRecord(qsizetype node) {
        Facts& facts = m_facts[node];
        const InstallRecord& record = facts.install.record;
        if (facts.install.state != State::Installed)
            return;
        if (record.fingerprint != facts.job->fingerprint)
            facts.outOfDate = "Its recipe or a patch has changed.";
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (edge.kind == Edge::Kind::Build || !facts.outOfDate.isEmpty())
                continue;
            const Facts& dependency = m_facts[edge.to];
            const Node& named = m_graph.nodes[edge.to];
            if (!dependency.outOfDate.isEmpty())
                facts.outOfDate = compose("%1 is out of date.", named.module);
            else if (dependency.install.state == State::Installed &&
                     record.builtWith.value(named.id) != dependency.install.record.stamp)
                facts.outOfDate = compose("%1 has changed since it was built.", named.module);
        }
    }

    std::pair<Action, QString> actionFor(const Facts& facts, const Node& node) const {
        const State state = facts.install.state;
        const bool present = state == State::Installed || state == State::Foreign;
        if (node.isInstalled)
            return {Action::Keep, "No repository has its recipe any more."};
        if (!facts.job)
            return {Action::External, node.state == Node::State::External
                                          ? "The host provides it."
                                          : "Cairn brings its own."};
        if (facts.target && m_rebuild == Rebuild::TargetsAndOutOfDate &&
            (present || state == State::Unfinished))
            return {Action::Rebuild, "A rebuild was asked for."};
        if (facts.needed && !facts.outOfDate.isEmpty())
            return {m_rebuild == Rebuild::Nothing ? Action::KeepOutOfDate : Action::Rebuild,
                    facts.outOfDate};
        if (present)
            return {Action::Keep, state == State::Foreign ? whoInstalled(facts.install) : ""};
        if (!facts.needed)
            return {Action::Skip, "What needs it is already installed."};
        return {Action::Build, state == State::Unfinished
                                   ? "Another run has it, or was killed."
                                   : differenceFromInstalled(*facts.job, m_inventory)};
    }

    PlannedNode decide(qsizetype node) {
        const Facts& facts = m_facts[node];
        const auto [action, reason] = actionFor(facts, m_graph.nodes[node]);
        PlannedNode planned{m_graph.nodes[node].id, m_graph.nodes[node].module, action,
                            facts.job ? facts.job->builder : QString(), reason};
        const auto* delegated = facts.job ? facts.job->as<DelegatedBuild>() : nullptr;
        if (planned.runs() && delegated) {
            planned.reason = (reason + ' ' + delegated->reason).trimmed();
            planned.tool = delegated->tool;
        }
        // What another tool installed may have been built without some of its dependencies.
        const bool mustLoad = facts.needed && facts.install.state == State::Installed;
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (planned.runs() || (mustLoad && edge.isForRunning()))
                m_facts[edge.to].needed = true;
        }
        return planned;
    }

    void schedule(qsizetype node, Plan& plan) {
        Facts& facts = m_facts[node];
        const PlannedNode& planned = plan.nodes[node];
        QStringList needs;
        QStringList loads;
        QMap<QString, QString> builtWith;
        for (const Edge& edge : m_graph.nodes[node].edges) {
            if (planned.runs() || edge.isForRunning())
                needs += m_facts[edge.to].gates;
            if (edge.isForRunning())
                builtWith[m_graph.nodes[edge.to].id] = m_facts[edge.to].stamp;
            if (edge.isForRunning() && (m_facts[edge.to].job || m_graph.nodes[edge.to].isInstalled))
                loads.append(m_graph.nodes[edge.to].module);
        }
        needs.removeDuplicates();
        if (!planned.runs()) {
            facts.gates = needs;
            facts.stamp = facts.install.record.stamp;
            return;
        }
        InstallRecord record = recordOf(*facts.job, planned);
        record.builtWith = builtWith;
        record.loads = loads;
        facts.stamp = record.stamp = record.computeStamp();
        facts.gates = {planned.id};
        plan.jobs.append(
            {*facts.job, needs, planned.action == Action::Rebuild, record, facts.install.record});
        for (const Problem& problem : obstaclesTo(facts, m_graph.nodes[node], plan.host)) {
            if (!problem.location.file.isEmpty())
                plan.problems.append(problem);
            else if (m_ofHost.contains(problem.message))
                m_ofHost[problem.message].related += problem.related;
            else
                m_ofHost.insert(problem.message, problem);
        }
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
        if (const qsizetype count = plan.count(Action::Rebuild))
            plan.problems.append(
                {"outage",
                 compose(
                     "%1 will be hidden from users from the start of installing, or of the "
                     "whole build for eb and for Spack packages, to the end of the sanity check.",
                     counted(count, "module")),
                 {},
                 Severity::Warning});
    }

    const Work& m_work;
    const Graph& m_graph;
    const Inventory& m_inventory;
    Rebuild m_rebuild;
    QList<Facts> m_facts;
    QMap<QString, Problem> m_ofHost; ///< What many jobs may have to say, said once. By message.
};

/// Only the tool knows what it has installed already.
Plan handOver(const Graph& graph, const Job& job, const Inventory& inventory,
              const HostSettings& host) {
    const auto planned = [&](const Node& node) {
        return node.state == Node::State::External
                   ? PlannedNode{node.id,
                                 node.module,
                                 Action::External,
                                 {},
                                 "The host provides it."}
                   : PlannedNode{node.id, node.module, Action::Build, job.builder,
                                 "Unless that has it already."};
    };
    return {host,
            inventory.moduleSyntax,
            mapped(graph.nodes, planned),
            {{job}},
            job.refusals + inventory.faults};
}

} // namespace

bool Plan::isHandedOver() const {
    return jobs.size() == 1 && jobs.first().job.as<WholeStackBuild>();
}

qsizetype Plan::countToBuild() const {
    return std::ranges::count_if(nodes, &PlannedNode::runs);
}

QList<Tool> Plan::tools() const {
    QList<Tool> tools;
    for (const PlannedJob& planned : jobs) {
        if (planned.record.tool && !tools.contains(*planned.record.tool))
            tools.append(*planned.record.tool);
    }
    return tools;
}

qsizetype Plan::count(Action action) const {
    return std::ranges::count(nodes, action, &PlannedNode::action);
}

Plan makePlan(const Work& work, const Inventory& inventory, const HostSettings& host,
              Rebuild rebuild) {
    const bool isOneJob = work.jobs.size() == 1 && work.jobs.first().as<WholeStackBuild>();
    Plan plan = isOneJob ? handOver(work.graph, work.jobs.first(), inventory, host)
                         : Planner(work, inventory, rebuild).plan(host);
    plan.problems = work.problems + plan.problems;
    plan.sharedFiles = work.sharedFiles;
    return plan;
}

QString nameOf(Action action) {
    switch (action) {
    case Action::Build:
        return "build";
    case Action::Rebuild:
        return "rebuild";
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
