#include "core/repo/tree_changes.h"

#include <QFileInfo>

namespace cairn::git {
namespace {

FileChange::Kind kindOf(git_delta_t status) {
    if (status == GIT_DELTA_ADDED || status == GIT_DELTA_UNTRACKED)
        return FileChange::Kind::Added;
    return status == GIT_DELTA_DELETED ? FileChange::Kind::Removed : FileChange::Kind::Modified;
}

/// A sparse checkout has left such a file out, and nobody has removed it.
bool isLeftOut(git_index* index, const char* path) {
    const git_index_entry* entry = git_index_get_bypath(index, path, 0);
    return entry && (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0;
}

} // namespace

Result<QList<FileChange>> changesBetween(git_repository* repository, git_tree* from, git_tree* to,
                                         const QString& inside) {
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS |
                    GIT_DIFF_IGNORE_SUBMODULES | GIT_DIFF_INCLUDE_TYPECHANGE |
                    GIT_DIFF_DISABLE_PATHSPEC_MATCH;
    QByteArray folder = inside.toUtf8();
    char* pathspec = folder.data();
    options.pathspec = {&pathspec, inside.isEmpty() ? 0U : 1U};
    Handle<git_diff, git_diff_free> diff;
    const int status =
        to ? git_diff_tree_to_tree(std::out_ptr(diff), repository, from, to, &options)
           : git_diff_tree_to_workdir_with_index(std::out_ptr(diff), repository, from, &options);
    CAIRN_TRY(succeeded(status, "compare the files"));
    Index index;
    if (!to)
        CAIRN_TRY(
            succeeded(git_repository_index(std::out_ptr(index), repository), "read its index"));
    QList<FileChange> changes;
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
        const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
        const QString path = QString::fromUtf8(delta->new_file.path);
        if (index && isLeftOut(index.get(), delta->new_file.path))
            continue;
        if (!path.endsWith('/')) // A path that ends in a slash is a nested repository.
            changes.append({path.mid(inside.size()), kindOf(delta->status)});
    }
    return changes;
}

Result<Tree> withFilesOnDisk(git_repository* repository, git_tree* base, const QString& inside,
                             const QStringList& paths, Staging staging) {
    const QString deed = "store the files";
    // The repository's own index knows core.fileMode, core.symlinks and the line ends.
    Index own;
    CAIRN_TRY(succeeded(git_repository_index(std::out_ptr(own), repository), "read its index"));
    Index index;
    CAIRN_TRY(succeeded(git_index_new(std::out_ptr(index)), deed));
    if (base)
        CAIRN_TRY(succeeded(git_index_read_tree(index.get(), base), deed));
    for (const QString& path : paths) {
        const QByteArray name = (inside + path).toUtf8();
        const QFileInfo file(QFile::decodeName(git_repository_workdir(repository) + name));
        if (!file.isFile() && !file.isSymLink()) {
            for (git_index* each : {own.get(), index.get()})
                CAIRN_TRY(succeeded(git_index_remove_bypath(each, name.constData()), deed));
            continue;
        }
        CAIRN_TRY(succeeded(git_index_add_bypath(own.get(), name.constData()), deed));
        const git_index_entry* entry = git_index_get_bypath(own.get(), name.constData(), 0);
        CAIRN_TRY(succeeded(git_index_add(index.get(), entry), deed));
    }
    if (staging == Staging::Stage)
        CAIRN_TRY(succeeded(git_index_write(own.get()), "commit"));
    git_oid id;
    Tree tree;
    CAIRN_TRY(succeeded(git_index_write_tree_to(&id, index.get(), repository), deed));
    CAIRN_TRY(succeeded(git_tree_lookup(std::out_ptr(tree), repository, &id), deed));
    return tree;
}

} // namespace cairn::git
