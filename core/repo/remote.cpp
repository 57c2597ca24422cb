#include "core/repo/remote.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/git.h"
#include "core/repo/git_repository.h"
#include "core/repo/git_settings.h"
#include "core/repo/ssh_transport.h"

#include <QDir>
#include <QElapsedTimer>
#include <QLockFile>
#include <QRegularExpression>
#include <QUrl>

#include <csignal>
#include <git2/sys/errors.h>
#include <git2/sys/transport.h>
#include <span>

namespace cairn {
namespace {

constexpr int mostLogins = 4; // One for a proxy, and three tries.
constexpr int progressMilliseconds = 80;
constexpr qsizetype mostFetchedPullRequests = 200;
constexpr qsizetype commitIdLength = 40;

/// libgit2 cannot be told to stop waiting for a server, but gives up when a signal interrupts it.
class Interruption {
public:
    explicit Interruption(const std::stop_token& stop) : m_callback(stop, signalling()) {}

private:
    static std::function<void()> signalling() {
        struct sigaction action{};
        action.sa_handler = [](int) {};
        sigaction(SIGURG, &action, nullptr);
        return [thread = pthread_self()] { pthread_kill(thread, SIGURG); };
    }

    std::stop_callback<std::function<void()>> m_callback;
};

/// One clone or fetch, and the callbacks that libgit2 makes during it.
class Session {
public:
    /// The name and the password in `given` are tried first, and only on the host that it names.
    explicit Session(const Transfer& transfer, const QString& given = {})
        : m_transfer(transfer), m_given(given), m_interruption(transfer.stop) {
        git::startLibrary();
        m_clock.start();
    }

    git_fetch_options options() {
        git_fetch_options options;
        git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
        options.proxy_opts.type = GIT_PROXY_AUTO;
        options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_ALL;
        options.callbacks.payload = options.proxy_opts.payload = this;
        options.callbacks.credentials = options.proxy_opts.credentials = logIn;
        options.callbacks.transport = chooseTransport;
        options.callbacks.transfer_progress = report;
        options.callbacks.sideband_progress = [](const char*, int, void* self) {
            return static_cast<Session*>(self)->verdict();
        };
        return options;
    }

    Result<> outcome(int status, const QString& verb, const QString& url) const {
        if (status == 0)
            return {};
        if (m_transfer.stop.stop_requested())
            return failure("cancelled", compose("The %1 was cancelled.", verb));
        const QString advice = status == GIT_ECERTIFICATE
                                   ? " If your site has its own authority, name its certificate "
                                     "in GIT_SSL_CAINFO."
                                   : "";
        return failure("unreachable", compose("Cannot %1 %2: %3.%4", verb, withoutSecret(url),
                                              git::lastError(), advice));
    }

private:
    int verdict() const { return m_transfer.stop.stop_requested() ? GIT_EUSER : 0; }

    static int chooseTransport(git_transport** out, git_remote* remote, void* self) {
        const QString url = QString::fromUtf8(git_remote_url(remote));
        if (const auto address = SshAddress::in(url))
            return openSshTransport(out, remote, *address, static_cast<Session*>(self)->m_transfer);
        return git_transport_new(out, remote, git_remote_url(remote));
    }

    static int report(const git_indexer_progress* now, void* self) {
        auto& session = *static_cast<Session*>(self);
        if (session.m_transfer.progress && session.m_clock.hasExpired(progressMilliseconds)) {
            session.m_clock.restart();
            session.m_transfer.progress(
                static_cast<int>((now->received_objects + now->indexed_objects) / 2),
                static_cast<int>(now->total_objects));
        }
        return session.verdict();
    }

    static int logIn(git_credential** out, const char* url, const char* userInUrl,
                     unsigned /*kinds*/, void* self) {
        auto& session = *static_cast<Session*>(self);
        const QString place = url ? QUrl(QString::fromUtf8(url)).host() : "the proxy";
        const AskPass askPass{session.m_transfer.askpass, place};
        const auto ask = [&](const char* question) {
            return askPass.ask(compose(question, place), session.m_transfer.stop);
        };
        if (++session.m_logins > mostLogins) {
            git_error_set_str(GIT_ERROR_HTTP, "the name and password were refused");
            return GIT_EAUTH;
        }
        const QUrl given = place == session.m_given.host() ? session.m_given : QUrl();
        const QString known = userInUrl ? QString::fromUtf8(userInUrl) : given.userName();
        const auto user = known.isEmpty() ? ask("Username for %1: ") : known;
        std::optional<QString> password;
        if (!given.userName().isEmpty() && !session.m_hasTriedGiven) {
            password = given.password(); // A token may stand alone, in the place of the name.
            session.m_hasTriedGiven = true;
        } else if (user) {
            password = ask("Password or token for %1: ");
        }
        if (password)
            return git_credential_userpass_plaintext_new(out, user->toUtf8().constData(),
                                                         password->toUtf8().constData());
        git_error_set_str(GIT_ERROR_HTTP, "it wants a name and a password, and got none");
        return GIT_EAUTH;
    }

    const Transfer& m_transfer;
    const QUrl m_given;
    bool m_hasTriedGiven = false;
    Interruption m_interruption;
    QElapsedTimer m_clock;
    int m_logins = 0;
};

QString refspecOf(const QString& revision) {
    // A commit gets a reference of its own, or git would collect it as garbage.
    return compose(isPullRequest(revision) ? "+refs/%1:refs/%1" : "%1:refs/cairn/commits/%1",
                   revision);
}

/// With no refspecs, the repository's configured refspecs are used. The number of a pull request is
/// valid for only one remote, so explicit refspecs are fetched only from the main remote.
Result<> fetchFromRemotes(const QString& folder, const QStringList& refspecs,
                          const Transfer& transfer) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    const git::Sharing sharing(repository.get());
    git_strarray names{};
    CAIRN_TRY(git::succeeded(git_remote_list(&names, repository.get()), "list the remotes"));
    const git::Handle<git_strarray, git_strarray_dispose> disposal(&names);
    if (names.count == 0)
        return failure("no-remote", "It has no remote to fetch from.", {folder});
    QByteArrayList remotes(names.strings, names.strings + names.count);
    for (const QByteArray main : {"upstream", "origin"}) {
        if (!refspecs.isEmpty() && remotes.contains(main))
            remotes = {main};
    }
    QByteArrayList texts = mapped(refspecs, [](const QString& text) { return text.toUtf8(); });
    std::vector<char*> pointers;
    for (QByteArray& text : texts)
        pointers.push_back(text.data());
    const git_strarray wanted{pointers.data(), pointers.size()};

    for (const QByteArray& name : std::as_const(remotes)) {
        git::Handle<git_remote, git_remote_free> remote;
        CAIRN_TRY(git::succeeded(
            git_remote_lookup(std::out_ptr(remote), repository.get(), name.constData()),
            "read the remote"));
        Session session(transfer);
        const git_fetch_options options = session.options();
        CAIRN_TRY(session.outcome(git_remote_fetch(remote.get(), &wanted, &options, nullptr),
                                  "fetch", QString::fromUtf8(git_remote_url(remote.get()))));
    }
    return {};
}

} // namespace

bool isUrl(const QString& address) {
    static const QRegularExpression beforeAnySlash("^[^/]+:.");
    return address.contains(beforeAnySlash);
}

Result<> cloneRepository(const QString& url, const QString& folder, Checkout checkout,
                         const Transfer& transfer) {
    QDir().mkpath(QFileInfo(folder).path());
    QLockFile lock(folder + ".lock");
    lock.setStaleLockTime(0);
    if (!lock.tryLock() || QFileInfo::exists(folder))
        return failure("would-overwrite", "The folder exists, or is being cloned into.", {folder});
    QDir partial(folder + ".part");
    partial.removeRecursively();
    // The repository may be a private one.
    QDir().mkdir(partial.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    Session session(transfer, url);
    git_clone_options options;
    git_clone_options_init(&options, GIT_CLONE_OPTIONS_VERSION);
    options.bare = checkout == Checkout::None;
    options.fetch_opts = session.options();
    git::Repository clone;
    const Result<> cloned =
        session.outcome(git_clone(std::out_ptr(clone), withoutSecret(url).toUtf8().constData(),
                                  QFile::encodeName(partial.path()).constData(), &options),
                        "clone", url);
    const bool empty = cloned && !git::commitNamed(clone.get(), "HEAD");
    clone.reset();
    if (cloned && (!empty || checkout == Checkout::WorkTree) &&
        QDir().rename(partial.path(), folder))
        return {};
    partial.removeRecursively();
    CAIRN_TRY(cloned);
    return empty ? failure("bad-repository",
                           compose("%1 has no commit on its default branch.", withoutSecret(url)))
                 : failure("unwritable-file", "Cannot move the clone there.", {folder});
}

Result<> checkOutRevision(const QString& folder, const QString& revision) {
    const git::Repository repository = CAIRN_TRY(git::open(folder));
    git::Commit commit = git::commitNamed(repository.get(), revision);
    if (!commit)
        commit = git::commitNamed(repository.get(), "origin/" + revision);
    if (!commit)
        return failure("bad-revision", compose("There is no revision %1.", revision));
    git_checkout_options options;
    git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
    options.checkout_strategy = GIT_CHECKOUT_FORCE;
    const QString deed = "check out " + revision;
    CAIRN_TRY(git::succeeded(
        git_repository_set_head_detached(repository.get(), git_commit_id(commit.get())), deed));
    return git::succeeded(git_checkout_head(repository.get(), &options), deed);
}

bool isPullRequest(const QString& revision) {
    static const QRegularExpression form(R"(^pull/\d+/head\z)");
    return revision.contains(form);
}

QStringList fetchedPullRequests(const QString& folder) {
    const auto git = GitRepository::open(folder);
    QStringList names = git ? (*git)->references("refs/pull/") : QStringList();
    if (names.size() > mostFetchedPullRequests)
        return {};
    return filtered(mapped(names, [](const QString& name) { return "pull/" + name; }),
                    isPullRequest);
}

Result<> fetchRepository(const QString& folder, const Transfer& transfer) {
    CAIRN_TRY(fetchFromRemotes(folder, {}, transfer));
    const QStringList refspecs = mapped(fetchedPullRequests(folder), refspecOf);
    return refspecs.isEmpty() ? Result<>() : fetchFromRemotes(folder, refspecs, transfer);
}

Result<> fetchRevision(const QString& folder, const QString& revision, const Transfer& transfer) {
    const auto isHere = [&] {
        const auto git = GitRepository::open(folder);
        return git && !(*git)->commitAt(revision).isEmpty();
    };
    CAIRN_TRY(fetchRepository(folder, transfer));
    // A server gives a commit only by its whole id.
    if (!isHere() && (isPullRequest(revision) || revision.size() == commitIdLength))
        CAIRN_TRY(fetchFromRemotes(folder, {refspecOf(revision)}, transfer));
    if (isHere())
        return {};
    return failure("bad-revision", compose("No remote of it has the revision %1.", revision),
                   {folder});
}

} // namespace cairn
