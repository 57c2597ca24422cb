#pragma once

#include "core/model/host_agent.h"
#include "core/model/host_facts.h"
#include "core/model/host_settings.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {

/// The Spack that would install on a host: the host's own, or else the managed one.
struct HostSpack {
    Tool tool;
    QString command;              ///< Shell text that starts it in a job.
    std::optional<Problem> fault; ///< Why it cannot be used, if it cannot.
    bool isAbsent = false;        ///< The fault is that there is none.

    /// What its own configuration scopes say, which Cairn's reader may not have seen.
    YamlNode config;
    YamlNode mirrors;
    YamlNode modules;
    QString folder; ///< What `$spack` stands for.
    QString home;

    /// Fails only if the host does not answer.
    static Result<HostSpack> on(const HostSettings& host, const HostFacts& facts, HostAgent& agent);

    /// A path of its configuration. The result is empty if the path has a variable that only Spack
    /// knows, or lies inside the managed tool.
    QString pathOf(const YamlNode& setting) const;
};

} // namespace cairn::spack
