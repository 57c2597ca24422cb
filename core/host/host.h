// core/host: everything that Cairn does on the machine that builds. Every call blocks, for a number
// of round trips that does not grow with the stack.
#pragma once

#include "core/host/agent.h"
#include "core/model/dry_run.h"
#include "core/model/host_facts.h"
#include "core/model/tool.h"
#include "core/plan/inventory.h"

namespace cairn {

/// A host as it turns out to be.
struct HostProfile {
    HostSettings settings; ///< With `~` expanded, and with a number of cores.
    HostFacts facts;       ///< With Slurm, those of a compute node.
    Cpu cpu;
};

/// A connection to one host. Thread-safe.
class Host : public std::enable_shared_from_this<Host> {
public:
    /// `here` is this machine, whose source folders hold what may have to be sent. `tools` are
    /// the managed ones, for a host that lacks its own.
    Host(HostSettings settings, Connection connection, std::shared_ptr<Host> here = {},
         QList<Tool> tools = {});

    const HostSettings& configured() const { return m_configured; }
    Agent& agent() { return m_agent; }
    Host& here() { return m_here ? *m_here : *this; }

    /// Asks once. A compute node's facts cost a job, so they are kept until they are asked afresh.
    Result<HostProfile> profile(bool afresh = false);

    /// That takes seconds, so each recipe is asked about once. The answer covers all that were.
    Result<DryRunAnswer> dryRun(const DryRun& run);

    /// The prefix and the roots, as the agent takes them.
    Result<QJsonObject> tree();

private:
    Result<QJsonObject> askFacts(bool afresh);

    HostSettings m_configured;
    Agent m_agent;
    std::shared_ptr<Host> m_here;
    QList<Tool> m_tools;
    std::mutex m_mutex;
    std::optional<HostProfile> m_profile;
    QString m_dryRunScript;
    DryRunAnswer m_dryRun;
};

} // namespace cairn
