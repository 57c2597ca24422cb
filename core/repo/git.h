#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <git2.h>
#include <memory>

/// C++ wrappers around libgit2, for use only in core/repo.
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
using Index = Handle<git_index, git_index_free>;
using Reference = Handle<git_reference, git_reference_free>;
using Remote = Handle<git_remote, git_remote_free>;

void startLibrary();

/// Only a transfer needs these, and they take as long to load as a small solve does.
void loadCertificates();

/// The folder may be anywhere inside a work tree.
Result<Repository> open(const QString& folder);

/// The path from the top of the work tree to a folder, with a slash at its end. Empty at the top,
/// and in a bare repository.
QString pathInside(git_repository* repository, const QString& folder);

/// Looks up any revision that `git rev-parse` accepts. Returns null if there is no such commit.
Commit commitNamed(git_repository* repository, const QString& revision);

/// Returns null if the commit is null or its tree is missing.
Tree treeOf(const git_commit* commit);

QStringList remoteNames(git_repository* repository);

/// Returns the message of this thread's last libgit2 error, without a final full stop.
QString lastError();

/// Fails with "Git cannot DEED: CAUSE." if a call has returned an error.
Result<> succeeded(int status, const QString& deed);

/// Outside core/repo, an object id is either 20 raw bytes or a hexadecimal string.
QByteArray bytesOf(const git_oid* id);
git_oid idOf(const QByteArray& bytes);
QString hexOf(const git_oid* id);

} // namespace cairn::git
