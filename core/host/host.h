// core/host: everything that Cairn does on the machine that builds. Every call blocks, for a number
// of round trips that does not grow with the stack.
#pragma once

#include "core/host/agent.h"
#include "core/model/ecosystem.h"
#include "core/plan/inventory.h"
#include "core/reader/cache.h"

namespace cairn {

/// What Cairn has found out about a host, and its settings with the defaults filled in.
struct HostProfile {
    HostSettings settings; ///< With `~` expanded, and with a number of cores.
    HostFacts facts;       ///< Those of a compute node, if jobs run on other nodes.
    Cpu cpu;
    Namespaces namespaces = Namespaces::None;
};

/// What a Host needs from the rest of Cairn in order to find out about its machine.
struct HostSupport {
    QList<std::shared_ptr<const Resolver>> resolvers; ///< Each of them probes the host.
    QList<Tool> tools;                                ///< As in HostProbe.
    std::shared_ptr<Cache> cache;                     ///< Keeps the facts of compute nodes.
};

/// A connection to one host. Thread-safe.
class Host : public std::enable_shared_from_this<Host> {
public:
    /// `here` is this machine, whose source folders hold what may have to be sent.
    Host(HostSettings settings, Connection connection, HostSupport support,
         std::shared_ptr<Host> here = {});

    const HostSettings& configured() const { return m_configured; }
    Agent& agent() { return m_agent; }
    Host& here() { return m_here ? *m_here : *this; }

    /// The host is asked only once. A compute node's facts cost a job, so they are also cached
    /// between runs of Cairn. With `afresh`, nothing that was kept is used.
    Result<HostProfile> profile(bool afresh = false);

    /// The folders of the install tree. This never waits for a compute node.
    Result<TreeSettings> tree();

private:
    Result<QJsonObject> askFacts(bool afresh);
    Result<HostProfile> profileOf(const QJsonObject& machine, bool afresh);

    HostSettings m_configured;
    Agent m_agent;
    HostSupport m_support;
    std::shared_ptr<Host> m_here;
    std::mutex m_mutex;
    std::optional<HostProfile> m_profile;
    std::mutex m_treeMutex;
    std::optional<TreeSettings> m_tree;
};

} // namespace cairn
