#include "core/model/scheduler.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {
namespace {

QStringList sbatchOptions(const SchedulerSettings& settings, const QString& software) {
    QStringList options;
    if (!software.isEmpty())
        options = {"--nodes=1", "--ntasks=1", compose("--cpus-per-task=%1", settings.cores)};
    for (const auto& [option, value] : {std::pair{"--partition=", settings.partition},
                                        {"--account=", settings.account},
                                        {"--time=", settings.time},
                                        {"--mem=", settings.memory}}) {
        if (!value.isEmpty())
            options.append(option + value);
    }
    options += settings.sbatch;
    for (const QString& line : settings.sbatchFor) {
        if (const QStringList words = shellWords(line); words.value(0) == software)
            options += words.mid(1);
    }
    return options;
}

} // namespace

const QList<SchedulerKind>& SchedulerKind::all() {
    // make uses no options, but format 1 of plan.json has those of sbatch in every run.
    static const QList<SchedulerKind> kinds{
        {"make", "make", {}, false, sbatchOptions},
        {"slurm", "Slurm", {"sbatch", "squeue", "scancel"}, true, sbatchOptions},
    };
    return kinds;
}

const SchedulerKind& SchedulerKind::of(const HostSettings& host) {
    const SchedulerKind* named = findBy(all(), &SchedulerKind::name, host.scheduler.name);
    return named ? *named : all().first();
}

bool jobsRunHere(const HostSettings& host) {
    return host.isHere() && !SchedulerKind::of(host).runsOnOtherNodes;
}

} // namespace cairn
