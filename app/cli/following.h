#pragma once

#include "core/workspace/queries/hosts.h"

namespace cairn::cli {

struct RunOnHost {
    std::shared_ptr<Host> host;
    Run run;
};

enum class OnInterrupt { Cancel, Leave };

/// Prints the progress of the runs until all have ended. After a lost connection it connects
/// again, once. A first Ctrl+C may cancel the runs; a second one only ends Cairn.
Result<> followToEnd(QList<RunOnHost>& runs, OnInterrupt onInterrupt);

QJsonObject toJson(const Run& run);

} // namespace cairn::cli
