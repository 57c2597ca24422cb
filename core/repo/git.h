#pragma once

#include "core/base/result.h"

#include <git2.h>
#include <memory>

/// libgit2 in the terms of C++, for this folder alone.
namespace cairn::git {

template <typename T, void (*release)(T*)>
struct Releaser {
    void operator()(T* handle) const { release(handle); }
};

template <typename T, void (*release)(T*)>
using Handle = std::unique_ptr<T, Releaser<T, release>>;

using Repository = Handle<git_repository, git_repository_free>;
using Commit = Handle<git_commit, git_commit_free>;
using Tree = Handle<git_tree, git_tree_free>;
using Reference = Handle<git_reference, git_reference_free>;

void startLibrary();

/// The folder may be anywhere inside a work tree.
Result<Repository> open(const QString& folder);

/// The path from the top of the work tree to a folder, with a slash at its end. Empty at the top,
/// and in a bare repository.
QString pathInside(git_repository* repository, const QString& folder);

/// Null if there is none. It takes anything that `git rev-parse` does.
Commit commitNamed(git_repository* repository, const QString& revision);

/// Null for no commit, or one whose tree is missing.
Tree treeOf(const git_commit* commit);

/// This thread's, with no full stop.
QString lastError();

/// Fails with "Git cannot DEED: CAUSE." if a call has returned an error.
Result<> succeeded(int status, const QString& deed);

/// An id is 20 raw bytes outside this folder, or else hexadecimal.
QByteArray bytesOf(const git_oid* id);
git_oid idOf(const QByteArray& bytes);
QString hexOf(const git_oid* id);

} // namespace cairn::git
