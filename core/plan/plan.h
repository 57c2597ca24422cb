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

/// Which of the installs that a host already has are to be replaced. One that is out of date only
/// by its influences or its build tools is replaced only if it is a target.
enum class Rebuild { Nothing, OutOfDate, TargetsAndOutOfDate };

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
    bool isReplaceable = false;   ///< It is kept, and Rebuild::OutOfDate would replace it.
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

struct Plan {
    HostSettings host;
    QString moduleSyntax;
    QList<PlannedNode> nodes; ///< In the graph's order.
    QList<PlannedJob> jobs;
    Problems problems; ///< With any error among them, nothing may start.

    Files sharedFiles; ///< As in Work.
    QString usage;     ///< The command that brings the installs into view.
    QList<Source> sourcesToSend;
    QList<Source> sourcesToProvide; ///< Only the admin can fetch them.
    HostFacts facts;                ///< With all that planning has learnt of the host.
    QList<ResolvedEntry> entries;

    qsizetype count(PlannedNode::Action action) const;
    qsizetype countToBuild() const;
    qsizetype countReplaceable() const;

    /// The tools that the jobs are delegated to.
    QList<Tool> tools() const;

    /// The job that belongs to no node and follows all the others, or null.
    const Job* lastJob() const;

    /// Returns the plan that builds one node and what it needs.
    Result<Plan> upTo(const QString& node) const;
};

Plan makePlan(const Work& work, const Inventory& inventory, const HostSettings& host,
              Rebuild rebuild);

QString nameOf(PlannedNode::Action action);

} // namespace cairn
