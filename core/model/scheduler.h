#pragma once

#include "core/model/host_settings.h"

namespace cairn {

/// A way to run the jobs of a run. Each row has a Python module of the same name in
/// resources/python/runner/schedulers, and nothing else in Cairn tells schedulers apart.
struct SchedulerKind {
    QString name;
    QString title;
    QStringList tools; ///< The programs that the host needs for it.

    /// Jobs run on compute nodes, whose CPU and files may differ from those of the login node.
    bool runsOnOtherNodes = false;

    /// The options for the job of one piece of software, or for a job of none in particular.
    QStringList (*jobOptions)(const SchedulerSettings& settings, const QString& software);

    /// The first row is the default.
    static const QList<SchedulerKind>& all();
    static const SchedulerKind& of(const HostSettings& host);
};

/// True if the host's jobs see the same files as Cairn does.
bool jobsRunHere(const HostSettings& host);

} // namespace cairn
