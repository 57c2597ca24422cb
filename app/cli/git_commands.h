#pragma once

#include "app/cli/commands.h"
#include "core/repo/history.h"
#include "core/workspace/queries/syncing.h"

#include <QJsonObject>

namespace cairn::cli {

QJsonObject jsonOfCommit(const Commit& commit);
QJsonObject jsonOfStatus(const RepositoryStatus& status);

Outcome bisect(const Arguments& arguments);
Outcome listBranches(const Arguments& arguments);
Outcome switchBranch(const Arguments& arguments);
Outcome remote(const Arguments& arguments);
Outcome push(const Arguments& arguments);
Outcome mergeUpstream(const Arguments& arguments);

} // namespace cairn::cli
