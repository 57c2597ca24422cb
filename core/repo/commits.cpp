#include "core/repo/commits.h"

#include "core/base/lists.h"
#include "core/repo/git_repository.h"

namespace cairn {

namespace {

constexpr qsizetype deepestFolder = 64;

} // namespace

GitRepository* Commits::opened() {
    const std::scoped_lock lock(m_mutex);
    if (!m_hasTriedToOpen)
        m_git = GitRepository::open(m_folder).value_or(nullptr);
    m_hasTriedToOpen = true;
    return m_git.get();
}

bool Commits::isCloneOf(const QString& project) {
    if (!opened())
        return false;
    if (!m_project.isEmpty())
        return m_project == project;
    const auto namesIt = [&](const QString& address) { return address.contains(project); };
    return namesIt(m_folder) || std::ranges::any_of(opened()->remoteUrls(), namesIt);
}

bool Commits::hasRemote() {
    return opened() && !opened()->remoteUrls().isEmpty();
}

QString Commits::commitAt(const QString& revision) {
    return opened() ? opened()->commitAt(revision) : QString();
}

bool Commits::reaches(const QString& revision, const QString& commit) {
    const std::scoped_lock lock(m_mutex);
    const std::pair key(commitAt(revision), commit);
    if (!m_reached.contains(key))
        m_reached[key] = opened() && opened()->reaches(key.first, commit);
    return m_reached[key];
}

QByteArray Commits::treeOf(const QString& commit) {
    if (!m_trees.contains(commit) && !commitAt(commit).isEmpty())
        m_trees[commit] = opened()->treeAt(commit).value_or(QByteArray());
    return m_trees.value(commit);
}

void Commits::index(const QByteArray& tree, const QString& folder) {
    if (m_indexed.contains({tree, folder}) || folder.count('/') > deepestFolder)
        return;
    m_indexed.insert({tree, folder});
    for (const auto& child : opened()->children(tree).value_or(QList<GitRepository::Child>())) {
        const QString path = folder + child.name;
        if (child.name.startsWith('.'))
            continue;
        if (child.isTree())
            index(child.id, path + '/');
        else if (QStringList& paths = m_paths[child.name]; !paths.contains(path))
            paths.append(path);
    }
}

QStringList Commits::pathsNamed(const QString& commit, const QString& name) {
    const std::scoped_lock lock(m_mutex);
    if (const QByteArray tree = treeOf(commit); !tree.isEmpty())
        index(tree, {});
    QStringList paths = filtered(
        m_paths.value(name), [&](const QString& path) { return !blobId(commit, path).isEmpty(); });
    std::ranges::sort(paths, {},
                      [](const QString& path) { return std::pair(path.count('/'), path); });
    return paths;
}

QStringList Commits::pathsChangedByCommit(const QString& commit) {
    return opened() ? opened()->pathsChanged(commit + '^', commit) : QStringList();
}

QStringList Commits::pathsChangedByPullRequest(const QString& head) {
    return opened() ? opened()->pathsChanged(opened()->forkPointOf(head), head) : QStringList();
}

QByteArray Commits::blobId(const QString& commit, const QString& path) {
    const std::scoped_lock lock(m_mutex);
    if (treeOf(commit).isEmpty())
        return {};
    if (!m_blobIds.contains({commit, path}))
        m_blobIds[{commit, path}] = opened()->blobIdAt(commit, path);
    return m_blobIds[{commit, path}];
}

Result<QByteArray> Commits::read(const QString& commit, const QString& path, qint64 limit) {
    const QByteArray id = blobId(commit, path);
    if (id.isEmpty())
        return failure("unreadable-file", "This revision has no such file.");
    return opened()->blob(id, limit);
}

} // namespace cairn
