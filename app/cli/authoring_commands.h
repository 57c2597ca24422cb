#pragma once

#include "app/cli/commands.h"
#include "core/workspace/queries/author.h"

namespace cairn::cli {

/// An author that writes to `--into`, or else to the site's repository. It also sees the recipes
/// that are already in that folder.
Result<Author> authorFor(const Arguments& arguments, const Snapshot& snapshot);

/// Prints the diff and the problems of the result, and writes it unless this is a dry run.
Outcome carryOut(const Arguments& arguments, const Author& author,
                 const Result<Proposal>& proposal);

} // namespace cairn::cli
