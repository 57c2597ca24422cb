#include "core/repo/file_versions.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/repo/diff.h"
#include "core/repo/git_repository.h"
#include "core/repo/path_finder.h"
#include "core/repo/tree_changes.h"

#include <ranges>

namespace cairn {
namespace {

/// The first age after `start` at which `isSame` is false. It must be false for some age.
qsizetype firstDifferentAge(qsizetype start, const std::function<bool(qsizetype)>& isSame) {
    qsizetype stride = 1;
    for (; isSame(start + stride); stride *= 2)
        start += stride;
    const auto ages = std::views::iota(start + 1, start + stride);
    return start + 1 + (std::ranges::partition_point(ages, isSame) - ages.begin());
}

} // namespace

FileVersions::FileVersions(const QString& folder, const QString& revision)
    : m_folder(folder),
      m_repository(git::open(folder).value_or(nullptr)),
      m_objects(GitRepository::open(folder).value_or(nullptr)),
      m_nextCommit(revision.isEmpty() ? "HEAD" : revision) {}

QByteArray FileVersions::treeAt(qsizetype age) {
    while (m_trees.size() <= age && !m_nextCommit.isEmpty()) {
        const git::Commit commit =
            git::commitNamed(m_repository.get(), std::exchange(m_nextCommit, {}));
        if (commit)
            m_trees.append(git::bytesOf(git_commit_tree_id(commit.get())));
        if (commit && git_commit_parentcount(commit.get()) > 0)
            m_nextCommit = git::hexOf(git_commit_parent_id(commit.get(), 0));
    }
    return m_trees.value(age);
}

/// The commit of this age has added `path`. Returns an empty string if it was no move.
QString FileVersions::pathBeforeMove(const QString& path, qsizetype age) {
    const auto treeOf = [&](qsizetype of) {
        git::Tree tree;
        const git_oid id = git::idOf(treeAt(of));
        git_tree_lookup(std::out_ptr(tree), m_repository.get(), &id);
        return tree;
    };
    if (treeAt(age + 1).isEmpty())
        return {};
    if (!m_removed.contains(age)) {
        const auto changes =
            git::changesBetween(m_repository.get(), treeOf(age + 1).get(), treeOf(age).get(), {});
        const auto isRemoval = [](const FileChange& change) {
            return change.kind == FileChange::Kind::Removed;
        };
        m_removed[age] =
            mapped(filtered(changes.value_or(QList<FileChange>()), isRemoval), &FileChange::path);
    }
    // Spack's mock packages have the names of real packages, and have moved with them.
    const QStringList namesakes = filtered(m_removed[age], [&](const QString& removed) {
        return recipeKeyOf({.path = removed}) == recipeKeyOf({.path = path});
    });
    const auto distance = [&](const QString& former) {
        return linesChanged(textAt(former, age + 1), textAt(path, age));
    };
    return namesakes.isEmpty() ? QString() : std::ranges::min(namesakes, {}, distance);
}

QByteArray FileVersions::textAt(const QString& path, qsizetype age) {
    const git_oid tree = git::idOf(treeAt(age));
    const QByteArray blob = git::PathFinder(m_repository.get(), path).blobIn(&tree);
    return blob.isEmpty() ? blob : m_objects->blob(blob, maxFileSize).value_or("");
}

void FileVersions::walk(QString path, const std::function<bool(const QByteArray&)>& take,
                        const std::stop_token& stop) {
    if (!m_repository || !m_objects)
        return;
    path.prepend(git::pathInside(m_repository.get(), m_folder));
    for (qsizetype age = 0; !path.isEmpty();) {
        git::PathFinder finder(m_repository.get(), path);
        const auto blobAt = [&](qsizetype of) {
            if (treeAt(of).isEmpty())
                return QByteArray();
            const git_oid tree = git::idOf(treeAt(of));
            return finder.blobIn(&tree);
        };
        if (blobAt(age).isEmpty())
            return;
        for (QByteArray blob = blobAt(age); !blob.isEmpty(); blob = blobAt(age)) {
            const Result<QByteArray> text = m_objects->blob(blob, maxFileSize);
            if (stop.stop_requested() || (text && !take(*text)))
                return;
            age = firstDifferentAge(age, [&](qsizetype of) { return blobAt(of) == blob; });
        }
        path = pathBeforeMove(path, age - 1);
    }
}

QString recipeKeyOf(const RecipeFile& file) {
    QString key = file.title();
    return key.contains('/') ? key.remove(0, key.startsWith('_') ? 1 : 0).replace('_', '-') : key;
}

} // namespace cairn
