#pragma once

#include "core/graph/comparison.h"
#include "core/host/host.h"
#include "core/workspace/queries/snapshot.h"

/// The functions here compare two states of one stack. Calls block.
namespace cairn {

/// Recipes or a stack, and the repositories to resolve them with.
struct Targets {
    Snapshot snapshot;
    QList<RecipeFile> files;

    /// Returns these targets with one repository read at another revision. Target files that exist
    /// at that revision are read from it too.
    Result<Targets> atRevision(const QString& folder, const QString& revision) const;

    /// Returns these targets without any unsaved text.
    Targets asSaved() const;
};

/// The content ids of a recipe and its patches.
QByteArrayList contentIdsOf(const RecipeFile& recipe, const Snapshot& snapshot);

Problems newErrors(const Resolution& before, const Resolution& after);

/// Compares the two graphs. A node also counts as changed if the text of its recipe or patches
/// differs.
Comparison compare(const Targets& before, const Targets& after);

/// Compares the host's installs (before) with the targets' graph (after). An installed module that
/// is not in the graph counts as removed if no other module needs it.
Result<Comparison> compareWithInstalled(Host& host, const Targets& targets);

/// How fetched commits would affect a stack.
struct FetchImpact {
    Comparison comparison;
    QStringList newer;   ///< New versions of the stack's software, such as "zlib 1.3.2".
    QStringList rebuilt; ///< The modules to rebuild, in build order.
    Problems errors;     ///< The errors that the stack did not have before.

    static FetchImpact of(const Targets& before, const Targets& after);

    bool isEmpty() const {
        return comparison.isEmpty() && newer.isEmpty() && rebuilt.isEmpty() && errors.isEmpty();
    }
};

} // namespace cairn
