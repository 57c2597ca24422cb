#pragma once

#include "core/repo/work_tree.h"

namespace cairn {

/// A local branch, and how far it is ahead of and behind its upstream. Calls block.
struct Branch {
    QString folder;
    QString name;     ///< Empty if the revision is not a local branch.
    QString upstream; ///< Such as "origin/main". Empty if the branch has no upstream.
    qsizetype ahead = 0;
    qsizetype behind = 0;
    bool hasRemote = false;
    bool hasCommits = false;

    /// An empty revision means the branch that HEAD is on.
    static Result<Branch> of(const QString& folder, const QString& revision);

    bool needsMerge() const { return ahead > 0 && behind > 0; }

    /// Returns a revision with the files as they would be after pulling the upstream's commits.
    /// Local work, committed or not, is kept in the files that the upstream has not changed.
    Result<QString> previewPull() const;

    /// Fast-forwards the branch to its upstream. Fails and changes nothing if a merge is needed or
    /// uncommitted work would be overwritten.
    Result<> fastForward() const;

    bool operator==(const Branch&) const = default;
};

} // namespace cairn
