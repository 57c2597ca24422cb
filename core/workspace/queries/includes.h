#pragma once

#include "core/model/stack_configuration.h"
#include "core/repo/remote.h"
#include "core/workspace/queries/snapshot.h"

/// The functions here show a stack's settings, and get the remote files that they name. Calls
/// block.
namespace cairn {

/// The settings that hold for a target. With no target, they are those of the site alone.
StackConfiguration configurationOf(const std::optional<RecipeFile>& target,
                                   const Snapshot& snapshot);

/// True for a file that is kept. Its checksum fixes its content, whereas a branch may have moved.
bool isFetchedForGood(const IncludeFetch& include);

/// Fetches a file or a repository, and replaces the copy that was kept before.
Result<> fetchInclude(const IncludeFetch& include, const Transfer& transfer);

/// Keeps a file for every stack that includes a URL with the file's checksum, and returns that
/// checksum. If `sha256` is given, a file with another checksum is refused.
Result<QString> keepSavedCopy(const QString& path, const QString& sha256 = {});

} // namespace cairn
