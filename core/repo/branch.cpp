#include "core/repo/branch.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/checkout.h"
#include "core/repo/git_settings.h"
#include "core/repo/tree_changes.h"

#include <QSet>

namespace cairn {
namespace {

using git::succeeded;

git::Reference localBranch(git_repository* repository, const QString& name) {
    git::Reference branch;
    if (name.isEmpty() || name == u"HEAD")
        git_repository_head(std::out_ptr(branch), repository);
    else
        git_branch_lookup(std::out_ptr(branch), repository, name.toUtf8().constData(),
                          GIT_BRANCH_LOCAL);
    return branch && git_reference_is_branch(branch.get()) ? std::move(branch) : git::Reference();
}

bool isOnDisk(git_repository* repository, const git::Reference& branch) {
    return git_repository_workdir(repository) && git_branch_is_head(branch.get()) == 1;
}

/// A branch, and the commits at both of its ends.
struct Ends {
    git::Repository repository;
    git::Reference branch;
    git::Commit ours;
    git::Commit theirs;

    static Result<Ends> of(const Branch& branch) {
        Ends ends{CAIRN_TRY(git::open(branch.folder))};
        git_repository* handle = ends.repository.get();
        ends.branch = localBranch(handle, branch.name);
        ends.ours = git::commitNamed(handle, "refs/heads/" + branch.name);
        ends.theirs = git::commitNamed(handle, branch.name + "@{upstream}");
        if (!ends.branch || !ends.ours || !ends.theirs)
            return failure("no-remote", "It follows no branch of a remote.", {branch.folder});
        return ends;
    }
};

} // namespace

Result<Branch> Branch::of(const QString& folder, const QString& revision) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    Branch result{folder};
    result.hasRemote = !git::remoteNames(repository.get()).isEmpty();
    result.hasCommits = git_repository_head_unborn(repository.get()) == 0;
    const git::Reference branch = localBranch(repository.get(), revision);
    if (!branch)
        return result;
    result.name = QString::fromUtf8(git_reference_shorthand(branch.get()));
    git::Reference followed;
    size_t ahead = 0;
    size_t behind = 0;
    if (git_branch_upstream(std::out_ptr(followed), branch.get()) != 0 ||
        !git_reference_target(followed.get()) ||
        git_graph_ahead_behind(&ahead, &behind, repository.get(),
                               git_reference_target(branch.get()),
                               git_reference_target(followed.get())) != 0)
        return result;
    result.upstream = QString::fromUtf8(git_reference_shorthand(followed.get()));
    result.ahead = static_cast<qsizetype>(ahead);
    result.behind = static_cast<qsizetype>(behind);
    return result;
}

Result<QString> Branch::previewPull() const {
    const Ends ends = CAIRN_TRY(Ends::of(*this));
    git_repository* repository = ends.repository.get();
    if (!isOnDisk(repository, ends.branch))
        return upstream;
    git_oid fork;
    CAIRN_TRY(succeeded(git_merge_base(&fork, repository, git_commit_id(ends.ours.get()),
                                       git_commit_id(ends.theirs.get())),
                        "find where the branches part"));
    const git::Tree base = git::treeOf(git::commitNamed(repository, git::hexOf(&fork)).get());
    const git::Tree theirs = git::treeOf(ends.theirs.get());
    const QString inside = git::pathInside(repository, folder);
    const auto pathsChangedIn = [&](git_tree* tree) -> Result<QStringList> {
        return mapped(CAIRN_TRY(git::changesBetween(repository, base.get(), tree, inside)),
                      &FileChange::path);
    };
    const QStringList incoming = CAIRN_TRY(pathsChangedIn(theirs.get()));
    const QSet<QString> taken(incoming.begin(), incoming.end());
    // The preview stores the files, so it leaves out any that git would store encrypted.
    const QStringList kept = filtered(CAIRN_TRY(pathsChangedIn(nullptr)), [&](const QString& path) {
        return !taken.contains(path) && git::requireUnfiltered(repository, {inside + path});
    });
    if (kept.isEmpty())
        return upstream;
    const git::Sharing sharing(repository);
    const git::Tree preview = CAIRN_TRY(
        git::withFilesOnDisk(repository, theirs.get(), inside, kept, git::Staging::Leave));
    return git::hexOf(git_tree_id(preview.get()));
}

Result<> Branch::fastForward() const {
    const Branch now = CAIRN_TRY(of(folder, name));
    const Ends ends = CAIRN_TRY(Ends::of(now));
    if (now.needsMerge())
        return failure("needs-merge",
                       compose("%1 has %2 that %3 lacks, so it needs a merge. Do that with git.",
                               name, counted(now.ahead, "commit"), upstream),
                       {folder});
    if (now.behind == 0)
        return {};
    git_repository* repository = ends.repository.get();
    CAIRN_TRY(git::requireIdle(repository));
    const git::Sharing sharing(repository);
    if (isOnDisk(repository, ends.branch))
        CAIRN_TRY(git::checkOutSafely(repository, ends.theirs.get(), "fast-forward"));
    else if (git_repository_workdir(repository) &&
             git_branch_is_checked_out(ends.branch.get()) == 1)
        return failure("git", compose("%1 is checked out in another work tree.", name));
    git::Reference moved;
    return succeeded(git_reference_set_target(std::out_ptr(moved), ends.branch.get(),
                                              git_commit_id(ends.theirs.get()), "Fast-forward"),
                     "fast-forward");
}

} // namespace cairn
