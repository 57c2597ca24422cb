#pragma once

#include "core/base/result.h"

#include <QStringList>

/// The functions here change the branch that a work tree is on. Calls block.
namespace cairn {

/// The local branches, and then the branches that only a remote has.
QStringList branchesIn(const QString& folder);

/// Starts a branch at HEAD, and switches to it. No file changes.
Result<> createBranch(const QString& folder, const QString& name);

/// Checks a branch out. If only a remote has the branch, a local branch is made that follows it.
/// Uncommitted work is kept. If that work, or one of the `unsaved` files, differs between the
/// branches, nothing changes.
Result<> switchBranch(const QString& folder, const QString& name, const QStringList& unsaved = {});

} // namespace cairn
