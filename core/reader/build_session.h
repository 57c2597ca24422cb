#pragma once

#include "core/model/host_facts.h"
#include "core/reader/worker.h"

#include <mutex>

namespace cairn {

/// What PackageReader::describeBuilds() keeps from one node to the next.
struct BuildSession {
    std::mutex mutex;
    std::unique_ptr<Worker> worker;
    QHash<QString, QJsonObject> answers; ///< By the hash of the node.
};

/// With these facts, all graphs share one session, so a graph costs only the nodes that no earlier
/// graph had. Builds::modules then lacks what earlier graphs imported, so nothing may be built from
/// the answers.
inline HostFacts withOneBuildSession(HostFacts facts) {
    facts.ofEcosystems.set(std::make_shared<BuildSession>());
    return facts;
}

} // namespace cairn
