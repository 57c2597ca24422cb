#pragma once

#include "core/host/host.h"
#include "core/model/authoring.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// A proposal, with the diff and the graph that applying it would give.
struct Preview {
    Proposal proposal;
    QByteArray diff;       ///< The diff of each draft against its origin.
    Resolution resolution; ///< It includes the proposal's own problems.
    Snapshot after;        ///< It has the drafts.
};

/// Works out changes that reach beyond one edit. Calls block, and write nothing.
class Author {
public:
    /// Without a destination, the author can only change files in place.
    Author(Snapshot snapshot, std::optional<RecipeDestination> destination)
        : m_snapshot(std::move(snapshot)), m_destination(std::move(destination)) {}

    const Snapshot& snapshot() const { return m_snapshot; }
    Result<RecipeDestination> destination() const;

    Result<Proposal> bump(const ToolchainChange& change) const;

    /// The new recipe is of the same kind as its original, or else as its builder.
    Result<Proposal> create(const NewRecipe& recipe) const;

    Result<ToolchainSheet> describe(const QString& toolchain,
                                    const ToolchainChoices& choices) const;
    Result<Proposal> derive(const QString& toolchain, const ToolchainChoices& choices) const;

    /// A source that is neither on this machine nor on `host` is downloaded to this machine.
    Result<Proposal> updateChecksums(const QList<RecipeFile>& recipes, Host& here,
                                     Host* host) const;

    /// Applies the automatic fixes to the targets. They are applied one at a time, because a fix
    /// may move or remove other problems. The proposal has a hint for each applied fix.
    Proposal applySafeFixes(const QList<RecipeFile>& targets) const;

    /// Fails if a new file would overwrite a file with different content.
    Result<Preview> preview(const Proposal& proposal) const;

private:
    /// Only one ecosystem has toolchains, so the name of a toolchain is enough to find it.
    const ToolchainAuthoring& toolchains() const;

    /// The recipe that a target stands for. A spec stands for its package, and a stack for none.
    Result<RecipeFile> recipeFor(const RecipeFile& target) const;

    Snapshot m_snapshot;
    std::optional<RecipeDestination> m_destination;
};

} // namespace cairn
