#include "core/repo/work_tree.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/checkout.h"
#include "core/repo/git_settings.h"
#include "core/repo/tree_changes.h"

#include <QFile>
#include <QSet>

namespace cairn {
namespace {

using git::Index;
using git::succeeded;

struct WorkTree {
    git::Repository repository;
    QString inside;
    git::Commit head; ///< Null before the first commit.
    QList<FileChange> changes;

    static Result<WorkTree> at(const QString& folder) {
        WorkTree tree{CAIRN_TRY(git::open(folder))};
        git_repository* handle = tree.repository.get();
        tree.inside = git::pathInside(handle, folder);
        tree.head = git::commitNamed(handle, "HEAD");
        if (git_repository_workdir(handle))
            tree.changes = CAIRN_TRY(git::changesBetween(handle, git::treeOf(tree.head.get()).get(),
                                                         nullptr, tree.inside));
        return tree;
    }

    /// Fails if a path has not changed or needs a filter, or if an operation such as a merge or a
    /// rebase is under way.
    Result<QList<FileChange>> changesAt(const QStringList& paths) const {
        CAIRN_TRY(git::requireIdle(repository.get()));
        QSet<QString> left(paths.begin(), paths.end());
        const auto chosen =
            filtered(changes, [&](const FileChange& c) { return left.remove(c.path); });
        if (!left.isEmpty())
            return failure("unchanged", compose("%1 has no uncommitted change.", *left.cbegin()));
        if (chosen.isEmpty())
            return failure("unchanged", "There are no uncommitted changes.");
        CAIRN_TRY(git::requireUnfiltered(
            repository.get(), mapped(paths, [&](const QString& path) { return inside + path; })));
        return chosen;
    }

    QByteArray nameOf(const FileChange& change) const { return (inside + change.path).toUtf8(); }

    Result<Index> index() const {
        Index index;
        CAIRN_TRY(succeeded(git_repository_index(std::out_ptr(index), repository.get()),
                            "read its index"));
        return index;
    }
};

} // namespace

QString nameOf(FileChange::Kind kind) {
    if (kind == FileChange::Kind::Added)
        return "added";
    return kind == FileChange::Kind::Modified ? "modified" : "removed";
}

Result<QList<FileChange>> uncommittedIn(const QString& folder) {
    return CAIRN_TRY(WorkTree::at(folder)).changes;
}

Result<> discardChanges(const QString& folder, const QStringList& paths) {
    const WorkTree tree = CAIRN_TRY(WorkTree::at(folder));
    const git::Sharing sharing(tree.repository.get());
    const Index index = CAIRN_TRY(tree.index());
    const QString deed = "discard the change";
    for (const FileChange& change : CAIRN_TRY(tree.changesAt(paths))) {
        QByteArray name = tree.nameOf(change);
        if (change.kind == FileChange::Kind::Added) {
            if (QFile file(folder + '/' + change.path); !file.remove())
                return failure("unwritable-file",
                               compose("Cannot delete it: %1.", file.errorString()),
                               {file.fileName()});
            CAIRN_TRY(succeeded(git_index_remove_bypath(index.get(), name.constData()), deed));
            CAIRN_TRY(succeeded(git_index_write(index.get()), deed));
            continue;
        }
        git_checkout_options options;
        git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
        options.checkout_strategy = GIT_CHECKOUT_FORCE | GIT_CHECKOUT_DISABLE_PATHSPEC_MATCH;
        char* pathspec = name.data();
        options.paths = {&pathspec, 1};
        CAIRN_TRY(succeeded(git_checkout_head(tree.repository.get(), &options), deed));
    }
    return {};
}

Result<> setIdentity(const QString& folder, const QString& name, const QString& email) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    CAIRN_TRY(git::setTextSetting(repository.get(), "user.name", name));
    return git::setTextSetting(repository.get(), "user.email", email);
}

Result<QString> commitChanges(const QString& folder, const QStringList& paths,
                              const QString& message) {
    const WorkTree tree = CAIRN_TRY(WorkTree::at(folder));
    git_repository* repository = tree.repository.get();
    CAIRN_TRY(tree.changesAt(paths));
    if (message.trimmed().isEmpty())
        return failure("bad-value", "A commit needs a message that says what it changes.");
    git::Handle<git_signature, git_signature_free> author;
    git::Handle<git_signature, git_signature_free> committer;
    if (git_signature_default_from_env(std::out_ptr(author), std::out_ptr(committer), repository) !=
        0)
        return failure("no-identity", "Git does not know who you are. Set user.name and user.email "
                                      "with `git config --global`.");

    if (git::isEnabled(repository, "commit.gpgSign"))
        return failure("git", "commit.gpgSign is set, and Cairn cannot sign. Commit with git.");

    // The index comes first: if another git holds its lock, nothing has been committed.
    const git::Sharing sharing(repository);
    const git::Tree files = CAIRN_TRY(git::withFilesOnDisk(
        repository, git::treeOf(tree.head.get()).get(), tree.inside, paths, git::Staging::Stage));
    git_oid id;
    CAIRN_TRY(
        succeeded(git_commit_create_v(&id, repository, "HEAD", author.get(), committer.get(),
                                      nullptr, (message.trimmed().toUtf8() + '\n').constData(),
                                      files.get(), tree.head ? 1 : 0, tree.head.get()),
                  "commit"));
    return git::hexOf(&id);
}

Result<> initRepository(const QString& folder) {
    git::startLibrary();
    git::Repository repository;
    return succeeded(
        git_repository_init(std::out_ptr(repository), QFile::encodeName(folder).constData(), 0),
        "start a repository");
}

} // namespace cairn
