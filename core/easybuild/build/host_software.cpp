#include "core/easybuild/build/host_software.h"

#include "core/base/json.h"
#include "core/base/text.h"

namespace cairn::easybuild {

Result<Problems> softwareLackedBy(const QString& host, HostAgent& agent,
                                  const QMap<QString, Location>& filters) {
    Problems problems;
    if (filters.isEmpty())
        return problems;
    const QJsonObject found =
        CAIRN_TRY(agent.ask("detect", {{"names", jsonArray(filters.keys())}}));
    for (const auto& [software, location] : filters.asKeyValueRange()) {
        if (found[software].toArray().isEmpty())
            problems.append({"not-on-host",
                             compose("The stack takes %1 from the host, and Cairn does not find it "
                                     "on %2. Install it there, or take it out of filter-deps.",
                                     software, host),
                             location, Severity::Warning});
    }
    return problems;
}

} // namespace cairn::easybuild
