#include "core/repo/repository.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/folder_listing.h"
#include "core/repo/git_repository.h"
#include "core/repo/remote.h"
#include "core/repo/stored_listing.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSet>

#include <sys/stat.h>

namespace cairn {
namespace {

constexpr int everyLevel = 64;
constexpr int nearbyLevels = 2;
constexpr size_t filesWorthStoring = 1000;

/// An empty id stands for an empty tree.
QHash<QString, GitRepository::Child> childrenByName(GitRepository& git, const QByteArray& treeId) {
    QHash<QString, GitRepository::Child> children;
    if (treeId.isEmpty())
        return children;
    for (const auto& child : git.children(treeId).value_or(QList<GitRepository::Child>()))
        children.insert(child.name, child);
    return children;
}

} // namespace

Repository::Entry::Entry(QString fullPath, QByteArray id)
    : path(std::move(fullPath)),
      nameStart(path.lastIndexOf('/') + 1),
      depth(path.count('/')),
      blobId(std::move(id)) {}

Result<std::shared_ptr<const Repository>> Repository::open(const QString& folder,
                                                           const QString& revision, Reach reach) {
    auto repository = std::make_shared<Repository>();
    repository->m_folder = absolutePath(folder);
    repository->m_commits = std::make_shared<Commits>(repository->m_folder);
    if (!QFileInfo(repository->m_folder).isDir())
        return failure("bad-repository", "There is no such folder.", {repository->m_folder});

    if (revision.isEmpty() && !GitRepository::isBare(repository->m_folder)) {
        const auto [files, problems] =
            listFolder(repository->m_folder, reach == Reach::Nearby ? nearbyLevels : everyLevel);
        repository->m_entries = {files.begin(), files.end()};
        repository->m_problems = problems;
        std::ranges::sort(repository->m_entries, {}, &Entry::rank);
    } else {
        repository->m_revision = revision.isEmpty() ? "HEAD" : revision;
        repository->m_git = CAIRN_TRY(GitRepository::open(repository->m_folder));
        repository->m_treeId = CAIRN_TRY(repository->m_git->treeAt(repository->m_revision));
        repository->listRevision();
    }
    return repository;
}

/// A listing is stored only if it follows from the tree's id alone. Links and submodules do not.
void Repository::listRevision() {
    const StoredListing stored(m_folder, m_treeId);
    if (auto files = stored.load()) {
        m_entries.reserve(files->size());
        for (StoredListing::File& file : *files)
            m_entries.emplace_back(std::move(file.path), std::move(file.blobId));
        return;
    }
    listTree(m_treeId, {});
    std::ranges::sort(m_entries, {}, &Entry::rank);
    const bool isPlain = !m_hasLinks && !m_git->hasMetSubmodule() && m_problems.isEmpty();
    if (isPlain && m_entries.size() >= filesWorthStoring)
        stored.save(mapped(m_entries, [](const Entry& entry) {
            return StoredListing::File{entry.path, entry.blobId};
        }));
}

std::shared_ptr<Repository> Repository::emptyAt(const QString& revision,
                                                const QByteArray& treeId) const {
    auto repository = std::make_shared<Repository>();
    repository->m_folder = m_folder;
    repository->m_revision = revision;
    repository->m_git = m_git;
    repository->m_commits = m_commits;
    repository->m_treeId = treeId;
    return repository;
}

Result<std::shared_ptr<const Repository>> Repository::at(const QString& revision) const {
    // What a link leads to can change while the link's own tree stays the same.
    if (!m_git || revision.isEmpty() || m_hasLinks || !m_problems.isEmpty())
        return open(m_folder, revision);
    const auto next = emptyAt(revision, CAIRN_TRY(m_git->treeAt(revision)));
    const auto gone = emptyAt(m_revision, m_treeId);
    next->listTree(next->m_treeId, {}, m_treeId);
    gone->listTree(m_treeId, {}, next->m_treeId);
    std::vector<Entry>& entries = next->m_entries;
    std::ranges::sort(entries, {}, &Entry::rank);
    std::ranges::sort(gone->m_entries, {}, &Entry::rank);
    const auto added = std::ssize(entries);
    std::ranges::set_difference(m_entries, gone->m_entries, std::back_inserter(entries), {},
                                &Entry::rank, &Entry::rank);
    std::ranges::inplace_merge(entries, entries.begin() + added, {}, &Entry::rank);
    return next;
}

std::shared_ptr<const Repository> Repository::without(const QString& folder) const {
    const auto rest = emptyAt(m_revision, m_treeId);
    std::ranges::copy_if(m_entries, std::back_inserter(rest->m_entries), [&](const Entry& entry) {
        return !QString(m_folder + '/' + entry.path).startsWith(folder + '/');
    });
    return rest;
}

void Repository::listTree(const QByteArray& treeId, const QString& path,
                          const QByteArray& otherId) {
    const auto children = m_git->children(treeId);
    if (!children) {
        m_problems.append({children.error().code,
                           children.error().message,
                           {RecipeFile{m_folder, m_revision, path}.id()},
                           Severity::Warning});
        return;
    }
    using enum GitRepository::Child::Kind;
    const QHash<QString, GitRepository::Child> others = childrenByName(*m_git, otherId);
    for (const GitRepository::Child& child : *children) {
        const GitRepository::Child other = others.value(child.name, {.kind = File});
        if (child.name.startsWith('.') || (other.id == child.id && other.kind == child.kind))
            continue;
        if (child.kind == File)
            m_entries.emplace_back(path + child.name, child.id);
        else if (child.kind == Link)
            listLink(path + child.name);
        else if (child.kind == AbsentSubmodule)
            leaveOut(path + child.name,
                     "This submodule's commit is not here, so its files are left "
                     "out. Add its own repository, or get it with `git submodule "
                     "update --init`.");
        else if (path.count('/') < everyLevel)
            listTree(child.id, path + child.name + '/', other.isTree() ? other.id : QByteArray());
    }
}

/// As on disk, a link to a folder is not listed, and the files below it can still be read.
void Repository::listLink(const QString& path) {
    m_hasLinks = true;
    const auto target = m_git->entryAt(fixedRevision(), path);
    if (!target)
        leaveOut(path, "This link leads to nothing that the revision has, so it is left out.");
    else if (target->kind == GitRepository::Child::Kind::File)
        m_entries.emplace_back(path, target->id);
    else
        m_linkedFolders.append(path + '/');
}

void Repository::leaveOut(const QString& path, const QString& message) {
    m_problems.append({"unreadable-file",
                       message,
                       {RecipeFile{m_folder, m_revision, path}.id()},
                       Severity::Warning});
}

QString Repository::commit() const {
    std::call_once(m_commitKnown, [this] {
        if (const auto git = m_git ? m_git : GitRepository::open(m_folder).value_or(nullptr))
            m_commit = git->commitAt(m_revision.isEmpty() ? "HEAD" : m_revision);
    });
    return m_commit;
}

std::pair<QString, QString> Repository::splitAddress(const QString& address) {
    for (qsizetype at = address.size(); at > 0; at = address.lastIndexOf('@', at - 1)) {
        if (QFileInfo(absolutePath(address.left(at))).isDir())
            return {absolutePath(address.left(at)), address.mid(at + 1)};
    }
    return {absolutePath(address), {}};
}

Result<> Repository::checkRevision(const QString& folder, const QString& revision) {
    if (!revision.isEmpty())
        CAIRN_TRY(CAIRN_TRY(GitRepository::open(folder))->treeAt(revision));
    return {};
}

QStringList Repository::revisionsOf(const QString& folder) {
    const auto git = GitRepository::open(folder);
    if (!git)
        return {};
    QStringList tags = (*git)->references("refs/tags/");
    std::ranges::sort(tags,
                      [](const QString& a, const QString& b) { return naturallyBefore(b, a); });
    return (*git)->references("refs/heads/") + (*git)->references("refs/remotes/") +
           fetchedPullRequests(folder) + tags;
}

std::span<const Repository::Entry> Repository::entriesNamed(QStringView name) const {
    return std::ranges::equal_range(m_entries, name, {}, &Entry::name);
}

QList<RecipeFile> Repository::filesOf(std::span<const Entry> entries) const {
    QList<RecipeFile> files;
    files.reserve(std::ssize(entries));
    for (const Entry& entry : entries)
        files.append({m_folder, m_revision, entry.path});
    return files;
}

QList<RecipeFile> Repository::filesNamed(QStringView name) const {
    return filesOf(entriesNamed(name));
}

QList<RecipeFile> Repository::filesStartingWith(QStringView start) const {
    return filesOf(std::ranges::equal_range(
        m_entries, start, {}, [&](const Entry& entry) { return entry.name().left(start.size()); }));
}

QList<RecipeFile> Repository::filesBelow(QStringView folder) const {
    QList<RecipeFile> files;
    for (const Entry& entry : m_entries) {
        if (entry.path.startsWith(folder))
            files.append({m_folder, m_revision, entry.path});
    }
    return files;
}

const Repository::Entry* Repository::entryAt(const QString& path) const {
    const auto found = std::ranges::equal_range(m_entries, Entry(path).rank(), {}, &Entry::rank);
    return found.empty() ? nullptr : &found.front();
}

QByteArray Repository::blobId(const QString& path) const {
    const Entry* entry = entryAt(path);
    if (entry)
        return entry->blobId;
    const auto leadsToIt = [&](const QString& folder) { return path.startsWith(folder); };
    const bool isHidden = path.startsWith('.') || path.contains(u"/.");
    const bool isUnlisted = isHidden || std::ranges::any_of(m_linkedFolders, leadsToIt);
    return m_git && isUnlisted ? m_git->blobIdAt(fixedRevision(), path) : QByteArray();
}

/// A branch may move while the repository is open. The preview of a fetch is a tree, and no commit.
QString Repository::fixedRevision() const {
    return commit().isEmpty() ? m_revision : commit();
}

QByteArray Repository::stampOf(const RecipeFile& file) const {
    if (m_git)
        return blobId(file.path);
    struct stat status{};
    stat(QFile::encodeName(file.id()).constData(), &status);
    const std::array facts{status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return QByteArrayView(std::as_bytes(std::span(facts))).toByteArray();
}

QByteArray Repository::stampOf(const QList<RecipeFile>& files) const {
    QCryptographicHash stamp(QCryptographicHash::Sha1);
    stamp.addData(m_folder.toUtf8());
    if (m_git) {
        stamp.addData(m_treeId);
        return stamp.result();
    }
    for (const RecipeFile& file : files) {
        stamp.addData(file.path.toUtf8());
        stamp.addData(stampOf(file));
    }
    return stamp.result();
}

const QList<Repository::Retired>& Repository::retiredFiles() const {
    std::call_once(m_retiredKnown, [this] {
        // This walk opens its own handle, so that it does not block the reading of recipes.
        const auto git = GitRepository::open(m_folder).value_or(nullptr);
        if (!git)
            return;
        QSet<QByteArray> seen;
        for (const QString& tag : git->tagsByAge()) {
            QList<std::pair<QByteArray, QString>> trees;
            if (const auto top = git->treeAt("refs/tags/" + tag))
                trees.append({*top, {}});
            while (!trees.isEmpty()) {
                const auto [id, folder] = trees.takeLast();
                for (const auto& child :
                     git->children(id).value_or(QList<GitRepository::Child>())) {
                    const QString path = folder + child.name;
                    if (child.name.startsWith('.') || (!child.isTree() && entryAt(path)))
                        continue;
                    const QByteArray key =
                        child.isTree() ? child.id + path.toUtf8() : path.toUtf8();
                    if (seen.contains(key))
                        continue;
                    seen.insert(key);
                    if (child.isTree())
                        trees.append({child.id, path + '/'});
                    else
                        m_retired.append({path, tag});
                }
            }
        }
    });
    return m_retired;
}

Result<QByteArray> Repository::readBlob(const QString& path, qint64 limit) const {
    const QString file = RecipeFile{m_folder, m_revision, path}.id();
    const QByteArray id = blobId(path);
    if (id.isEmpty())
        return failure("unreadable-file", "This revision has no such file.", {file});
    return m_git->blob(id, limit).transform_error([&](Problem problem) {
        problem.location.file = file;
        return problem;
    });
}

} // namespace cairn
