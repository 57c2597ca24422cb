// core/plan: decides what a host has to build, and writes that down as a run directory. Nothing
// here touches a disk or a network.
#pragma once

#include "core/model/analysis.h"
#include "core/model/graph.h"
#include "core/model/host_facts.h"
#include "core/model/host_settings.h"
#include "core/model/job.h"
#include "core/model/resolution.h"
#include "core/plan/inventory.h"

namespace cairn {

/// Which of the installs that a host already has are to be replaced.
enum class Rebuild {
    Nothing,
    OtherSoftware, ///< Those for which PlannedNode::isOtherSoftware would be true.
    OutOfDate,
    TargetsAndOutOfDate, ///< The targets, and what OtherSoftware replaces.
};

/// Installs that are to be replaced whatever their state, by module, each with the reason.
using RebuildReasons = QMap<QString, QString>;

struct PlannedNode {
    enum class Action {
        Build,
        Rebuild,
        FromCache,
        Keep,
        KeepOutOfDate,
        Skip, ///< Only something that is already installed would have needed it.
        External,
    };

    QString id;
    QString module;
    Action action = Action::Skip;
    QString builder;
    QString reason;
    Tool tool;                    ///< The tool that its job is delegated to, if any.
    bool isWanted = false;        ///< It is a target or an entry, and not only a dependency.
    bool isOtherSoftware = false; ///< It is kept, and is not what its job would make.

    bool runs() const {
        return action == Action::Build || action == Action::Rebuild || action == Action::FromCache;
    }
};

/// A job, with its place in the run.
struct PlannedJob {
    Job job;
    QStringList needs; ///< The jobs that have to succeed first.
    QStringList uses;  ///< The nodes that it is built with, whether or not they are installed.
    bool rebuild = false;
    InstallRecord record;   ///< What the host will remember of the install.
    InstallRecord replaces; ///< The record that is there now.
};

/// What a plan says, without the jobs that would carry it out.
struct PlanOverview {
    QList<PlannedNode> nodes; ///< In the graph's order.
    /// What Work::lastJob updates, such as "views and modules". Empty if that job does not run.
    QString updatedLast;
    Problems problems; ///< With any error among them, nothing may start.

    QString usage;                  ///< The command that brings the installs into view.
    QList<Source> sourcesToProvide; ///< Only the admin can fetch them.
    HostFacts facts;                ///< With all that planning has learnt of the host.
    QList<ResolvedEntry> entries;

    qsizetype count(PlannedNode::Action action) const;
    qsizetype countToBuild() const;
    bool hasJobs() const { return countToBuild() > 0 || !updatedLast.isEmpty(); }
};

struct Plan : PlanOverview {
    HostSettings host;
    QString moduleSyntax;
    QList<PlannedJob> jobs;
    Files sharedFiles; ///< As in Work.
    QList<Source> sourcesToSend;

    QList<const Job*> jobsToRun() const;

    /// The tools that the jobs are delegated to.
    QList<Tool> tools() const;

    /// Returns the plan that builds one node and what it needs. Only that node stays wanted.
    Result<Plan> upTo(const QString& node) const;
};

/// With `named`, the plan builds only those modules and what their builds lack. The targets then
/// only supply the graph, and do not become wanted.
Plan makePlan(const Work& work, const Inventory& inventory, const HostSettings& host,
              Rebuild rebuild, const RebuildReasons& named = {});

QString nameOf(PlannedNode::Action action);

} // namespace cairn
