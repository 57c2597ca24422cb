#pragma once

#include "core/repo/history.h"

#include <memory>

struct git_repository;

namespace cairn {

/// How the commits of a repository descend from each other. Commits are full ids in hexadecimal.
/// Calls block.
class Ancestry {
public:
    static Result<Ancestry> of(const QString& folder);

    /// Looks up any revision that `git rev-parse` accepts.
    Result<Commit> commitAt(const QString& revision) const;
    QStringList parentsOf(const QString& commit) const;

    /// The best common ancestor. Empty if the two share no history.
    QString mergeBaseOf(const QString& one, const QString& other) const;

    /// The commits that `newer` has in its history and `older` has not. Parents come first.
    QStringList commitsBetween(const QString& older, const QString& newer) const;

    /// A list from `older` to `newer` in which each commit is a parent of the next. It follows
    /// first parents where it can. Empty if `older` is no ancestor of `newer`.
    QStringList pathBetween(const QString& older, const QString& newer) const;

private:
    std::shared_ptr<git_repository> m_repository;
    QString m_folder;
};

} // namespace cairn
