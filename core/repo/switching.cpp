#include "core/repo/switching.h"

#include "core/base/text.h"
#include "core/repo/checkout.h"
#include "core/repo/git_repository.h"
#include "core/repo/git_settings.h"

namespace cairn {
namespace {

Result<git::Repository> openWorkTree(const QString& folder) {
    git::Repository repository = CAIRN_TRY(git::open(folder));
    if (!git_repository_workdir(repository.get()))
        return failure("git",
                       "It has no work tree. `cairn repo browse` reads it at another branch.",
                       {folder});
    CAIRN_TRY(git::requireIdle(repository.get()));
    return repository;
}

/// Null if there is no such branch.
git::Reference branchNamed(git_repository* repository, const QString& name, git_branch_t kind) {
    git::Reference branch;
    git_branch_lookup(std::out_ptr(branch), repository, qUtf8Printable(name), kind);
    return branch;
}

/// Of the remotes that have a branch of this name, origin comes first.
git::Reference remoteBranchNamed(git_repository* repository, const QString& name) {
    for (const QString& remote : QStringList{"origin"} + git::remoteNames(repository)) {
        if (auto branch = branchNamed(repository, remote + '/' + name, GIT_BRANCH_REMOTE))
            return branch;
    }
    return {};
}

bool hasCommitsOnNoBranch(git_repository* repository) {
    git::Handle<git_revwalk, git_revwalk_free> walk;
    git_oid commit;
    return git_repository_head_detached(repository) == 1 &&
           git_revwalk_new(std::out_ptr(walk), repository) == 0 &&
           git_revwalk_push_head(walk.get()) == 0 &&
           git_revwalk_hide_glob(walk.get(), "refs/*") == 0 &&
           git_revwalk_next(&commit, walk.get()) == 0;
}

Result<git::Reference> branchAt(const git_commit* commit, const QString& name) {
    git::Reference branch;
    CAIRN_TRY(git::succeeded(git_branch_create(std::out_ptr(branch), git_commit_owner(commit),
                                               qUtf8Printable(name), commit, 0),
                             "create the branch"));
    return branch;
}

Result<> putHeadOn(git_repository* repository, const QString& branch) {
    return git::succeeded(
        git_repository_set_head(repository, qUtf8Printable("refs/heads/" + branch)),
        "switch to " + branch);
}

} // namespace

QStringList branchesIn(const QString& folder) {
    const auto git = GitRepository::open(folder);
    if (!git)
        return {};
    QStringList names = (*git)->references("refs/heads/");
    for (const QString& name : (*git)->references("refs/remotes/"))
        names.append(name.section('/', 1));
    names.removeAll("HEAD");
    names.removeDuplicates();
    return names;
}

Result<> createBranch(const QString& folder, const QString& name) {
    const git::Repository repository = CAIRN_TRY(openWorkTree(folder));
    if (int isValid = 0; git_branch_name_is_valid(&isValid, qUtf8Printable(name)) != 0 || !isValid)
        return failure("bad-value", compose("'%1' cannot be the name of a branch. Use letters, "
                                            "digits and hyphens, as in update-hdf5.",
                                            name));
    if (branchesIn(folder).contains(name))
        return failure(
            "bad-value",
            compose("There is already a branch %1. Switch to it, or choose another name.", name));
    const git::Sharing sharing(repository.get());
    if (const git::Commit head = git::commitNamed(repository.get(), "HEAD"))
        CAIRN_TRY(branchAt(head.get(), name));
    return putHeadOn(repository.get(), name);
}

Result<> switchBranch(const QString& folder, const QString& name, const QStringList& unsaved) {
    const git::Repository opened = CAIRN_TRY(openWorkTree(folder));
    git_repository* repository = opened.get();
    if (const QStringList known = branchesIn(folder); !known.contains(name))
        return failure("bad-revision",
                       compose("There is no branch %1.%2", name, didYouMean(name, known)));
    git::Reference local = branchNamed(repository, name, GIT_BRANCH_LOCAL);
    const git::Reference remote = local ? nullptr : remoteBranchNamed(repository, name);
    const git_reference* source = local ? local.get() : remote.get();
    const git::Commit commit =
        source ? git::commitNamed(repository, git_reference_name(source)) : nullptr;
    if (!commit)
        return failure("bad-revision", compose("The branch %1 leads to no commit.", name));
    if (local && git_branch_is_head(local.get()) == 1)
        return {};
    if (local && git_branch_is_checked_out(local.get()) == 1)
        return failure("git", compose("%1 is checked out in another work tree.", name));
    if (hasCommitsOnNoBranch(repository))
        return failure("git", "Its latest commits are on no branch, and would be lost. Create a "
                              "branch for them first.");

    const git::Sharing sharing(repository);
    // The branch is made first, because a checkout cannot be taken back.
    if (remote) {
        local = CAIRN_TRY(branchAt(commit.get(), name));
        CAIRN_TRY(git::succeeded(
            git_branch_set_upstream(local.get(), git_reference_shorthand(remote.get())),
            "follow the remote's branch"));
    }
    CAIRN_TRY(git::checkOutSafely(repository, commit.get(), "switch to " + name, unsaved));
    return putHeadOn(repository, name);
}

} // namespace cairn
