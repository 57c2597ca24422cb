#pragma once

#include "core/graph/comparison.h"
#include "core/host/host.h"
#include "core/workspace/queries/snapshot.h"

/// Two states of one stack, side by side. Calls block.
namespace cairn {

/// Recipes or a stack, and the repositories to resolve them with.
struct Targets {
    Snapshot snapshot;
    QList<RecipeFile> files;

    /// With one of the repositories read at another revision, and the targets too if it has them.
    Result<Targets> atRevision(const QString& folder, const QString& revision) const;

    /// With no unsaved text.
    Targets asSaved() const;
};

/// A node whose recipe or patches have another text has changed too.
Comparison compare(const Targets& before, const Targets& after);

/// What the host has comes before. Of the modules that the graph lacks, those that no other needs
/// count as removed.
Result<Comparison> compareWithInstalled(Host& host, const Targets& targets);

/// What other commits mean for a stack.
struct FetchImpact {
    Comparison comparison;
    QStringList newer;   ///< "zlib 1.3.2", where the stack has an older one, and that is news.
    QStringList rebuilt; ///< Modules, in the order of building.
    Problems errors;     ///< Those that it did not have before.

    static FetchImpact of(const Targets& before, const Targets& after);

    bool isEmpty() const {
        return comparison.isEmpty() && newer.isEmpty() && rebuilt.isEmpty() && errors.isEmpty();
    }
};

} // namespace cairn
