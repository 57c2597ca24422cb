#include "core/repo/git_repository.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>

#include <array>
#include <git2.h>

namespace cairn {
namespace {

template <typename T, void (*release)(T*)>
using Handle = std::unique_ptr<T, decltype([](T* handle) { release(handle); })>;

constexpr qsizetype idSize = 20;

void startLibrary() {
    static std::once_flag once;
    std::call_once(once, [] {
        git_libgit2_init();
        // A site's recipes often belong to a service account. git distrusts such repositories
        // because of their hooks and filters, and libgit2 runs neither.
        git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
        // A partial clone is a repository with missing objects, and those are handled.
        std::array extensions{"partialclone"};
        git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
        // Each object is read once, and then known by its id.
        git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    });
}

QString lastError() {
    const git_error* error = git_error_last();
    return error ? QString::fromUtf8(error->message) : "unknown error";
}

std::unexpected<Problem> missingObject() {
    return failure("missing-object", compose("Git cannot read it: %1.", lastError()));
}

QByteArray bytesOf(const git_oid* id) {
    return QByteArrayView(id->id, idSize).toByteArray();
}

git_oid idOf(const QByteArray& bytes) {
    git_oid id{};
    std::copy_n(bytes.begin(), idSize, std::begin(id.id));
    return id;
}

} // namespace

bool GitRepository::isBare(const QString& folder) {
    const QDir top(folder);
    return top.exists("HEAD") && top.exists("objects") && top.exists("refs");
}

Result<std::shared_ptr<GitRepository>> GitRepository::open(const QString& folder) {
    startLibrary();
    git_repository* handle = nullptr;
    const unsigned flags = isBare(folder) ? GIT_REPOSITORY_OPEN_BARE : 0;
    if (git_repository_open_ext(&handle, QFile::encodeName(folder).constData(), flags, nullptr) !=
        0)
        return failure("bad-repository", compose("Git cannot open it: %1.", lastError()), {folder});
    return std::make_shared<GitRepository>(handle, folder);
}

GitRepository::GitRepository(git_repository* handle, QString folder)
    : m_handle(handle), m_folder(std::move(folder)) {}

GitRepository::~GitRepository() {
    git_repository_free(m_handle);
}

Result<QByteArray> GitRepository::treeAt(const QString& revision) {
    const std::scoped_lock lock(m_mutex);
    QString specification = revision + "^{tree}";
    if (const char* top = git_repository_workdir(m_handle)) {
        const QString below =
            QDir(QFile::decodeName(top)).relativeFilePath(QDir(m_folder).canonicalPath());
        if (below != ".")
            specification = revision + ':' + below;
    }
    Handle<git_object, git_object_free> tree;
    if (git_revparse_single(std::out_ptr(tree), m_handle, specification.toUtf8().constData()) == 0)
        return bytesOf(git_object_id(tree.get()));
    const QString cause = lastError();
    const QStringList known = references("refs/heads/") + references("refs/tags/");
    return failure("bad-revision",
                   compose("Cannot read the revision %1: %2.%3", revision, cause,
                           known.contains(revision) ? "" : didYouMean(revision, known)),
                   {m_folder});
}

QString GitRepository::commitAt(const QString& revision) {
    const std::scoped_lock lock(m_mutex);
    Handle<git_object, git_object_free> commit;
    const QByteArray specification = revision.toUtf8() + "^{commit}";
    if (git_revparse_single(std::out_ptr(commit), m_handle, specification.constData()) != 0)
        return {};
    return bytesOf(git_object_id(commit.get())).toHex();
}

Result<QList<GitRepository::Child>> GitRepository::children(const QByteArray& treeId) {
    const std::scoped_lock lock(m_mutex);
    const git_oid id = idOf(treeId);
    Handle<git_tree, git_tree_free> tree;
    if (git_tree_lookup(std::out_ptr(tree), m_handle, &id) != 0)
        return missingObject();
    QList<Child> children;
    for (size_t i = 0; i < git_tree_entrycount(tree.get()); ++i) {
        const git_tree_entry* entry = git_tree_entry_byindex(tree.get(), i);
        const git_filemode_t mode = git_tree_entry_filemode(entry);
        if (mode != GIT_FILEMODE_LINK && mode != GIT_FILEMODE_COMMIT)
            children.append({QString::fromUtf8(git_tree_entry_name(entry)),
                             bytesOf(git_tree_entry_id(entry)), mode == GIT_FILEMODE_TREE});
    }
    return children;
}

Result<QByteArray> GitRepository::blob(const QByteArray& id, qint64 limit) {
    const std::scoped_lock lock(m_mutex);
    const git_oid oid = idOf(id);
    Handle<git_odb, git_odb_free> objects;
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    if (git_repository_odb(std::out_ptr(objects), m_handle) != 0 ||
        git_odb_read_header(&size, &type, objects.get(), &oid) != 0)
        return missingObject();
    if (std::cmp_greater(size, limit))
        return std::unexpected(fileTooLarge({}, limit));

    Handle<git_blob, git_blob_free> blob;
    if (git_blob_lookup(std::out_ptr(blob), m_handle, &oid) != 0)
        return missingObject();
    return QByteArray(static_cast<const char*>(git_blob_rawcontent(blob.get())),
                      static_cast<qsizetype>(size));
}

QStringList GitRepository::references(const QString& prefix) {
    const std::scoped_lock lock(m_mutex);
    const QByteArray glob = prefix.toUtf8() + '*';
    Handle<git_reference_iterator, git_reference_iterator_free> iterator;
    if (git_reference_iterator_glob_new(std::out_ptr(iterator), m_handle, glob.constData()) != 0)
        return {};
    QStringList names;
    for (const char* name = nullptr; git_reference_next_name(&name, iterator.get()) == 0;)
        names.append(QString::fromUtf8(name).mid(prefix.size()));
    names.sort();
    return names;
}

} // namespace cairn
