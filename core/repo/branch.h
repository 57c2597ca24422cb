#pragma once

#include "core/repo/work_tree.h"

namespace cairn {

/// A local branch, and how it stands to the one that it follows. Calls block.
struct Branch {
    QString folder;
    QString name;     ///< Empty if what is being read is no local branch.
    QString upstream; ///< Such as "origin/main". Empty if it follows none.
    qsizetype ahead = 0;
    qsizetype behind = 0;
    bool hasRemote = false;
    bool hasCommits = false;

    /// With no revision, the branch of HEAD.
    static Result<Branch> of(const QString& folder, const QString& revision);

    bool needsMerge() const { return ahead > 0 && behind > 0; }

    /// A revision with the files that there would be after taking in the upstream's commits. It
    /// keeps local work, committed or not, in files that the upstream has not changed.
    Result<QString> forecast() const;

    /// Fails, and changes nothing, if that needs a merge or would overwrite uncommitted work.
    Result<> fastForward() const;

    bool operator==(const Branch&) const = default;
};

} // namespace cairn
