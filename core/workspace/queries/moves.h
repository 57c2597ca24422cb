#pragma once

#include "core/workspace/queries/author.h"

/// Changes that move versions throughout a stack. Calls block, and write nothing.
namespace cairn {

/// Moves software to other versions throughout the graph of a target. An empty version stands for
/// the newest version that works. Refuses a change that would add an error, and names the line.
Result<Proposal> upgradeSoftware(const Author& author, const RecipeFile& target,
                                 const VersionChoices& versions, const DigestLookup& digests);

/// Does what Author::bump() does, carries the user's versions through the existing recipes of the
/// new generation too, and lists every version that changes.
Result<Proposal> moveToToolchain(const Author& author, const ToolchainChange& change,
                                 const DigestLookup& digests);

/// How many nodes a host would have to build after a change, including those that the change puts
/// out of date.
Result<qsizetype> countBuildsOn(Host& host, const Preview& preview, std::stop_token stop = {});

} // namespace cairn
