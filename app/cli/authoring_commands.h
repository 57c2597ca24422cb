#pragma once

#include "app/cli/commands.h"
#include "core/workspace/queries/author.h"

#include <QJsonObject>

namespace cairn::cli {

/// The folder of `--into`, or else the site's repository.
Result<RecipeDestination> destinationFor(const Arguments& arguments);

/// The snapshot also sees the recipes that are already in the destination folder.
Snapshot withDestination(const Snapshot& snapshot, const RecipeDestination& destination);

Result<Author> authorFor(const Arguments& arguments, const Snapshot& snapshot);

Result<> write(const Proposal& proposal);

/// Prints the diff and the problems of the result, and writes it unless this is a dry run.
Outcome carryOut(const Arguments& arguments, const Author& author,
                 const Result<Proposal>& proposal);

/// The same for a finished preview. With `--json`, the keys of `json` are printed too.
Outcome carryOut(const Arguments& arguments, const Preview& preview, QJsonObject json = {});

} // namespace cairn::cli
