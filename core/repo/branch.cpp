#include "core/repo/branch.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git_settings.h"
#include "core/repo/tree_changes.h"

#include <QSet>

namespace cairn {
namespace {

using git::succeeded;

constexpr qsizetype mostNamed = 5;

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

Result<> checkOutSafely(git_repository* repository, const git::Commit& head,
                        const git::Commit& commit) {
    if (git::isEnabled(repository, "core.sparseCheckout"))
        return failure("git", "core.sparseCheckout is set, and Cairn would check out every file. "
                              "Fast-forward with git.");
    const QList<FileChange> incoming = CAIRN_TRY(git::changesBetween(
        repository, git::treeOf(head.get()).get(), git::treeOf(commit.get()).get(), {}));
    CAIRN_TRY(git::requireUnfiltered(repository, mapped(incoming, &FileChange::path)));
    QStringList inTheWay;
    git_checkout_options options;
    git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
    options.checkout_strategy = GIT_CHECKOUT_SAFE | GIT_CHECKOUT_DONT_OVERWRITE_IGNORED;
    options.notify_flags = GIT_CHECKOUT_NOTIFY_CONFLICT;
    options.notify_payload = &inTheWay;
    options.notify_cb = [](git_checkout_notify_t, const char* path, const git_diff_file*,
                           const git_diff_file*, const git_diff_file*, void* paths) {
        static_cast<QStringList*>(paths)->append(QString::fromUtf8(path));
        return 0;
    };
    const int status =
        git_checkout_tree(repository, reinterpret_cast<const git_object*>(commit.get()), &options);
    if (inTheWay.isEmpty())
        return succeeded(status, "fast-forward");
    return failure("would-overwrite",
                   compose("The new commits would overwrite uncommitted work in %1%2. Commit or "
                           "discard it first.",
                           inTheWay.mid(0, mostNamed).join(", "),
                           inTheWay.size() > mostNamed ? " and more" : ""));
}

} // namespace

Result<Branch> Branch::of(const QString& folder, const QString& revision) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    Branch result{folder};
    git_strarray remotes{};
    result.hasRemote = git_remote_list(&remotes, repository.get()) == 0 && remotes.count > 0;
    git_strarray_dispose(&remotes);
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
    if (git_repository_state(repository) != GIT_REPOSITORY_STATE_NONE)
        return failure("git", "A merge or a rebase is under way there. Finish it with git.");
    const git::Sharing sharing(repository);
    if (isOnDisk(repository, ends.branch))
        CAIRN_TRY(checkOutSafely(repository, ends.ours, ends.theirs));
    else if (git_repository_workdir(repository) &&
             git_branch_is_checked_out(ends.branch.get()) == 1)
        return failure("git", compose("%1 is checked out in another work tree.", name));
    git::Reference moved;
    return succeeded(git_reference_set_target(std::out_ptr(moved), ends.branch.get(),
                                              git_commit_id(ends.theirs.get()), "Fast-forward"),
                     "fast-forward");
}

} // namespace cairn
