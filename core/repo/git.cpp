#include "core/repo/git.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git_repository.h"

#include <QDir>

#include <array>
#include <span>

namespace cairn::git {
namespace {

constexpr qsizetype idSize = 20;
constexpr int connectMilliseconds = 30'000;
constexpr int silenceMilliseconds = 120'000;
constexpr size_t packWindowBytes = 4 << 20;
constexpr size_t mappedPackBytes = 32 << 20;

} // namespace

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
        // Without these limits, every page ever read from a pack would count as Cairn's memory.
        git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, packWindowBytes);
        git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, mappedPackBytes);
        git_libgit2_opts(GIT_OPT_SET_SERVER_CONNECT_TIMEOUT, connectMilliseconds);
        git_libgit2_opts(GIT_OPT_SET_SERVER_TIMEOUT, silenceMilliseconds);
    });
}

/// libgit2 looks for CA certificates only where its build system keeps them. The portable archive
/// also runs on Red Hat and SUSE, which keep them elsewhere.
void loadCertificates() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const QByteArray& file :
             QByteArrayList{"/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                            qgetenv("SSL_CERT_FILE"), qgetenv("GIT_SSL_CAINFO")}) {
            if (QFile::exists(file))
                git_libgit2_opts(GIT_OPT_SET_SSL_CERT_LOCATIONS, file.constData(), nullptr);
        }
    });
}

Result<Repository> open(const QString& folder) {
    startLibrary();
    Repository repository;
    const unsigned flags = GitRepository::isBare(folder) ? GIT_REPOSITORY_OPEN_BARE : 0;
    const int status = git_repository_open_ext(
        std::out_ptr(repository), QFile::encodeName(folder).constData(), flags, nullptr);
    if (status == GIT_ENOTFOUND)
        return failure("bad-repository", "It is not in a git repository. `git init` makes one.",
                       {folder});
    if (status != 0)
        return failure("bad-repository", compose("Git cannot open it: %1.", lastError()), {folder});
    return repository;
}

QString pathInside(git_repository* repository, const QString& folder) {
    const char* top = git_repository_workdir(repository);
    const QString below =
        top ? QDir(QFile::decodeName(top)).relativeFilePath(QDir(folder).canonicalPath()) : ".";
    return below == u"." ? QString() : below + '/';
}

Commit commitNamed(git_repository* repository, const QString& revision) {
    Handle<git_object, git_object_free> object;
    Commit commit;
    const QByteArray specification = revision.toUtf8() + "^{commit}";
    if (git_revparse_single(std::out_ptr(object), repository, specification.constData()) == 0)
        git_commit_lookup(std::out_ptr(commit), repository, git_object_id(object.get()));
    return commit;
}

Tree treeOf(const git_commit* commit) {
    Tree tree;
    if (commit)
        git_commit_tree(std::out_ptr(tree), commit);
    return tree;
}

QStringList remoteNames(git_repository* repository) {
    git_strarray names{};
    git_remote_list(&names, repository);
    const Handle<git_strarray, git_strarray_dispose> disposal(&names);
    return mapped(std::span(names.strings, names.count),
                  [](const char* name) { return QString::fromUtf8(name); });
}

QString lastError() {
    const git_error* error = git_error_last();
    const QString text = error ? QString::fromUtf8(error->message).trimmed() : "unknown error";
    return text.endsWith('.') ? text.chopped(1) : text;
}

Result<> succeeded(int status, const QString& deed) {
    if (status >= 0)
        return {};
    return failure("git", compose("Git cannot %1: %2.", deed, lastError()));
}

QByteArray bytesOf(const git_oid* id) {
    return QByteArrayView(id->id, idSize).toByteArray();
}

git_oid idOf(const QByteArray& bytes) {
    git_oid id{};
    std::copy_n(bytes.begin(), idSize, std::begin(id.id));
    return id;
}

QString hexOf(const git_oid* id) {
    return bytesOf(id).toHex();
}

} // namespace cairn::git
