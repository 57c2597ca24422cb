#include "core/repo/git_repository.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git.h"
#include "core/repo/git_settings.h"
#include "core/repo/tree_changes.h"

#include <QDir>

namespace cairn {
namespace {

constexpr int mostLinksInAPath = 40;
constexpr qint64 longestLink = 4096;

/// Lets the database read the objects of each submodule that has been cloned, at any depth.
void addObjectsOfSubmodules(git_odb* objects, git_repository* repository) {
    const auto add = [](git_submodule* submodule, const char* /*name*/, void* database) {
        git::Repository opened;
        if (git_submodule_open(std::out_ptr(opened), submodule) != 0)
            return 0;
        const QByteArray folder = git_repository_commondir(opened.get()) + QByteArray("objects");
        git_odb_add_disk_alternate(static_cast<git_odb*>(database), folder.constData());
        addObjectsOfSubmodules(static_cast<git_odb*>(database), opened.get());
        return 0;
    };
    git_submodule_foreach(repository, add, objects);
}

std::unexpected<Problem> missingObject() {
    return failure("missing-object", compose("Git cannot read it: %1.", git::lastError()));
}

} // namespace

bool GitRepository::isBare(const QString& folder) {
    const QDir top(folder);
    return top.exists("HEAD") && top.exists("objects") && top.exists("refs");
}

Result<std::shared_ptr<GitRepository>> GitRepository::open(const QString& folder) {
    return std::make_shared<GitRepository>(CAIRN_TRY(git::open(folder)).release(), folder);
}

GitRepository::GitRepository(git_repository* handle, QString folder)
    : m_handle(handle), m_folder(std::move(folder)) {}

GitRepository::~GitRepository() {
    git_repository_free(m_handle);
}

Result<QByteArray> GitRepository::treeAt(const QString& revision) {
    const std::scoped_lock lock(m_mutex);
    const QString below = git::pathInside(m_handle, m_folder);
    const QString specification = revision + (below.isEmpty() ? "^{tree}" : ':' + below);
    git::Handle<git_object, git_object_free> tree;
    if (git_revparse_single(std::out_ptr(tree), m_handle, specification.toUtf8().constData()) == 0)
        return git::bytesOf(git_object_id(tree.get()));
    const QString cause = git::lastError();
    const QStringList known = references("refs/heads/") + references("refs/tags/");
    return failure("bad-revision",
                   compose("Cannot read the revision %1: %2.%3", revision, cause,
                           known.contains(revision) ? "" : didYouMean(revision, known)),
                   {m_folder});
}

QString GitRepository::commitAt(const QString& revision) {
    const std::scoped_lock lock(m_mutex);
    const git::Commit commit = git::commitNamed(m_handle, revision);
    return commit ? git::hexOf(git_commit_id(commit.get())) : QString();
}

GitRepository::Child GitRepository::childOf(const git_tree_entry* entry) {
    using enum Child::Kind;
    const QString name = QString::fromUtf8(git_tree_entry_name(entry));
    const git_oid* id = git_tree_entry_id(entry);
    const git_filemode_t mode = git_tree_entry_filemode(entry);
    if (mode == GIT_FILEMODE_TREE)
        return {name, git::bytesOf(id), Folder};
    if (mode != GIT_FILEMODE_COMMIT)
        return {name, git::bytesOf(id), mode == GIT_FILEMODE_LINK ? Link : File};

    git::Handle<git_odb, git_odb_free> objects;
    if (!m_knowsSubmodules && git_repository_odb(std::out_ptr(objects), m_handle) == 0)
        addObjectsOfSubmodules(objects.get(), m_handle);
    m_knowsSubmodules = true;
    git::Commit commit;
    if (git_commit_lookup(std::out_ptr(commit), m_handle, id) != 0)
        return {name, {}, AbsentSubmodule};
    return {name, git::bytesOf(git_commit_tree_id(commit.get())), Folder};
}

std::optional<GitRepository::Child> GitRepository::childNamed(const QByteArray& treeId,
                                                              const QString& name) {
    const git_oid id = git::idOf(treeId);
    git::Tree tree;
    if (git_tree_lookup(std::out_ptr(tree), m_handle, &id) != 0)
        return std::nullopt;
    const git_tree_entry* entry = git_tree_entry_byname(tree.get(), name.toUtf8().constData());
    return entry ? std::optional(childOf(entry)) : std::nullopt;
}

Result<QList<GitRepository::Child>> GitRepository::children(const QByteArray& treeId) {
    const std::scoped_lock lock(m_mutex);
    const git_oid id = git::idOf(treeId);
    git::Handle<git_tree, git_tree_free> tree;
    if (git_tree_lookup(std::out_ptr(tree), m_handle, &id) != 0)
        return missingObject();
    QList<Child> children;
    for (size_t i = 0; i < git_tree_entrycount(tree.get()); ++i)
        children.append(childOf(git_tree_entry_byindex(tree.get(), i)));
    return children;
}

bool GitRepository::hasMetSubmodule() {
    const std::scoped_lock lock(m_mutex);
    return m_knowsSubmodules;
}

Result<QByteArray> GitRepository::blob(const QByteArray& id, qint64 limit) {
    const std::scoped_lock lock(m_mutex);
    const git_oid oid = git::idOf(id);
    git::Handle<git_odb, git_odb_free> objects;
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    if (git_repository_odb(std::out_ptr(objects), m_handle) != 0 ||
        git_odb_read_header(&size, &type, objects.get(), &oid) != 0)
        return missingObject();
    if (std::cmp_greater(size, limit))
        return std::unexpected(fileTooLarge({}, limit));

    git::Handle<git_blob, git_blob_free> blob;
    if (git_blob_lookup(std::out_ptr(blob), m_handle, &oid) != 0)
        return missingObject();
    const QByteArray bytes(static_cast<const char*>(git_blob_rawcontent(blob.get())),
                           static_cast<qsizetype>(size));
    CAIRN_TRY(git::requireUnfiltered(bytes));
    return bytes;
}

std::optional<GitRepository::Child> GitRepository::entryAt(const QString& revision,
                                                           const QString& path) {
    const std::scoped_lock lock(m_mutex);
    git::Handle<git_object, git_object_free> top;
    if (git_revparse_single(std::out_ptr(top), m_handle,
                            (revision.toUtf8() + "^{tree}").constData()) != 0)
        return std::nullopt;
    QList<Child> trail{{{}, git::bytesOf(git_object_id(top.get())), Child::Kind::Folder}};
    QStringList left = (git::pathInside(m_handle, m_folder) + path).split('/');
    for (int links = 0; !left.isEmpty();) {
        const QString name = left.takeFirst();
        if (name.isEmpty() || name == u".")
            continue;
        if (name == u".." && trail.size() > 1) {
            trail.removeLast();
            continue;
        }
        const auto child = trail.last().isTree() ? childNamed(trail.last().id, name) : std::nullopt;
        if (!child)
            return std::nullopt;
        if (child->kind != Child::Kind::Link) {
            trail.append(*child);
            continue;
        }
        const QString target = QString::fromUtf8(blob(child->id, longestLink).value_or("/"));
        if (target.startsWith('/') || ++links > mostLinksInAPath)
            return std::nullopt;
        left = target.split('/') + left;
    }
    return trail.last();
}

QByteArray GitRepository::blobIdAt(const QString& revision, const QString& path) {
    const auto entry = entryAt(revision, path);
    return entry && entry->kind == Child::Kind::File ? entry->id : QByteArray();
}

bool GitRepository::reaches(const QString& revision, const QString& commit) {
    const std::scoped_lock lock(m_mutex);
    const git::Commit tip = git::commitNamed(m_handle, revision);
    const git::Commit wanted = git::commitNamed(m_handle, commit);
    return tip && wanted &&
           git_graph_reachable_from_any(m_handle, git_commit_id(wanted.get()),
                                        git_commit_id(tip.get()), 1) == 1;
}

QString GitRepository::forkPointOf(const QString& head) {
    const std::scoped_lock lock(m_mutex);
    const git::Commit tip = git::commitNamed(m_handle, head);
    git::Commit branch = git::commitNamed(m_handle, "HEAD@{upstream}");
    if (!branch)
        branch = git::commitNamed(m_handle, "HEAD");
    git_oid base{};
    const auto findBase = [&](const git_commit* other) {
        return git_merge_base(&base, m_handle, git_commit_id(tip.get()), git_commit_id(other)) == 0;
    };
    if (!tip || !branch || !findBase(branch.get()))
        return {};
    if (git_oid_equal(&base, git_commit_id(tip.get())) == 0)
        return git::hexOf(&base);

    // `head` has been merged, so use the default branch as it was just before that merge.
    git::Commit before;
    while (git_commit_parent(std::out_ptr(before), branch.get(), 0) == 0) {
        const git_oid* merged = git_commit_parent_id(branch.get(), 1);
        if (merged && git_oid_equal(merged, git_commit_id(tip.get())) != 0)
            return findBase(before.get()) ? git::hexOf(&base) : QString();
        branch = std::move(before);
    }
    return commitAt(head + '^'); // It was fast-forwarded.
}

QStringList GitRepository::pathsChanged(const QString& from, const QString& to) {
    const std::scoped_lock lock(m_mutex);
    const git::Tree before = git::treeOf(git::commitNamed(m_handle, from).get());
    const git::Tree after = git::treeOf(git::commitNamed(m_handle, to).get());
    if (!after)
        return {};
    const auto changes = git::changesBetween(m_handle, before.get(), after.get(),
                                             git::pathInside(m_handle, m_folder));
    const auto isKept = [](const FileChange& c) { return c.kind != FileChange::Kind::Removed; };
    return mapped(filtered(changes.value_or(QList<FileChange>()), isKept), &FileChange::path);
}

QStringList GitRepository::remoteUrls() {
    const std::scoped_lock lock(m_mutex);
    QStringList urls;
    for (const QString& name : git::remoteNames(m_handle)) {
        git::Remote remote;
        if (git_remote_lookup(std::out_ptr(remote), m_handle, qUtf8Printable(name)) == 0)
            urls.append(QString::fromUtf8(git_remote_url(remote.get())));
    }
    return urls;
}

QStringList GitRepository::references(const QString& prefix) {
    const std::scoped_lock lock(m_mutex);
    const QByteArray glob = prefix.toUtf8() + '*';
    git::Handle<git_reference_iterator, git_reference_iterator_free> iterator;
    if (git_reference_iterator_glob_new(std::out_ptr(iterator), m_handle, glob.constData()) != 0)
        return {};
    QStringList names;
    for (const char* name = nullptr; git_reference_next_name(&name, iterator.get()) == 0;)
        names.append(QString::fromUtf8(name).mid(prefix.size()));
    names.sort();
    return names;
}

QStringList GitRepository::tagsByAge() {
    const std::scoped_lock lock(m_mutex);
    QList<std::pair<git_time_t, QString>> tags;
    for (const QString& name : references("refs/tags/")) {
        if (const git::Commit commit = git::commitNamed(m_handle, "refs/tags/" + name))
            tags.append({git_commit_time(commit.get()), name});
    }
    std::ranges::sort(tags, [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first > b.first : naturallyBefore(b.second, a.second);
    });
    return mapped(tags, &std::pair<git_time_t, QString>::second);
}

} // namespace cairn
