// app/cli: the `cairn` command. It parses arguments, asks core/workspace, and prints.
#pragma once

#include "app/cli/arguments.h"
#include "core/workspace/snapshot.h"

namespace cairn::cli {

/// The repositories of `--repo` or else of the configuration.
Result<Snapshot> openRepositories(const Arguments& arguments);

struct Targets {
    Snapshot snapshot; ///< With the folders of the targets that were given by path.
    QList<RecipeFile> files;
};
Result<Targets> openTargets(const Arguments& arguments, const QStringList& names);

/// A command fails with a problem when it cannot even begin.
using Outcome = Result<Exit>;

Outcome list(const Arguments& arguments);
Outcome show(const Arguments& arguments);
Outcome dump(const Arguments& arguments);
Outcome set(const Arguments& arguments);

Outcome check(const Arguments& arguments);
Outcome resolve(const Arguments& arguments);
Outcome graph(const Arguments& arguments);

Outcome plan(const Arguments& arguments);
Outcome build(const Arguments& arguments);

Outcome addRepository(const Arguments& arguments);
Outcome listRepositories(const Arguments& arguments);
Outcome removeRepository(const Arguments& arguments);

} // namespace cairn::cli
