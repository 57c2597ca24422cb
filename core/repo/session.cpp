#include "core/repo/session.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/repo/ssh_transport.h"

#include <QFile>

#include <csignal>
#include <git2/sys/errors.h>
#include <git2/sys/transport.h>

namespace cairn::git {
namespace {

constexpr int mostLogins = 4; // One for a proxy, and three tries.
constexpr int progressMilliseconds = 80;
constexpr qsizetype mostPrintedBytes = 4096;

/// libgit2 cannot be told to stop waiting for a server, but gives up when a signal interrupts it.
std::function<void()> interruptionOfThisThread() {
    struct sigaction action{};
    action.sa_handler = [](int) {};
    sigaction(SIGURG, &action, nullptr);
    return [thread = pthread_self()] { pthread_kill(thread, SIGURG); };
}

} // namespace

QString addressIn(git_repository* repository, const char* url) {
    const QString address = QString::fromUtf8(url);
    if (address.isEmpty() || isUrl(address))
        return address;
    const char* top = git_repository_workdir(repository);
    return absolutePath(address, QFile::decodeName(top ? top : git_repository_path(repository)));
}

Session::Session(const Transfer& transfer, QString url, Direction direction)
    : m_transfer(transfer),
      m_url(std::move(url)),
      m_direction(direction),
      m_interruption(transfer.stop, interruptionOfThisThread()),
      m_password(QUrl(m_url).password()) {
    startLibrary();
    loadCertificates();
    m_clock.start();
}

void Session::prepare(git_remote_callbacks& callbacks, git_proxy_options& proxy) {
    proxy.type = GIT_PROXY_AUTO;
    callbacks.payload = proxy.payload = this;
    callbacks.credentials = proxy.credentials = logIn;
    callbacks.transport = chooseTransport;
    callbacks.sideband_progress = [](const char* text, int size, void* self) {
        auto& session = *static_cast<Session*>(self);
        session.m_printed = session.m_printed.append(text, size).right(mostPrintedBytes);
        return session.verdict();
    };
}

git_fetch_options Session::fetchOptions() {
    git_fetch_options options;
    git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
    prepare(options.callbacks, options.proxy_opts);
    options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_ALL;
    options.callbacks.transfer_progress = [](const git_indexer_progress* now, void* self) {
        return static_cast<Session*>(self)->report(
            (now->received_objects + now->indexed_objects) / 2, now->total_objects);
    };
    return options;
}

git_push_options Session::pushOptions() {
    git_push_options options;
    git_push_options_init(&options, GIT_PUSH_OPTIONS_VERSION);
    prepare(options.callbacks, options.proxy_opts);
    options.callbacks.push_transfer_progress = [](unsigned done, unsigned total, size_t,
                                                  void* self) {
        return static_cast<Session*>(self)->report(done, total);
    };
    return options;
}

QStringList Session::serverMessages() const {
    // A line of progress is overwritten after each carriage return.
    const auto lastState = [](const QString& line) { return line.trimmed().section('\r', -1); };
    return filtered(mapped(withoutPassword(QString::fromUtf8(m_printed)).split('\n'), lastState),
                    std::not_fn(&QString::isEmpty));
}

QString Session::withoutPassword(QString text) const {
    text.replace(m_url, withoutSecret(m_url));
    return m_password.isEmpty() ? text : text.replace(m_password, "***");
}

Result<> Session::outcome(int status, const QString& verb) const {
    if (status == 0)
        return {};
    if (m_transfer.stop.stop_requested())
        return failure("cancelled", compose("The %1 was cancelled.", verb.section(' ', 0, 0)));
    const QString advice =
        status == GIT_ECERTIFICATE
            ? " If your site has its own authority, name its certificate in GIT_SSL_CAINFO."
            : "";
    return failure("unreachable", compose("Cannot %1 %2: %3.%4", verb, withoutSecret(m_url),
                                          withoutPassword(lastError()), advice));
}

int Session::chooseTransport(git_transport** out, git_remote* remote, void* self) {
    const auto& session = *static_cast<Session*>(self);
    const bool isPush = session.m_direction == Direction::Push;
    // libgit2 applies url.*.insteadOf to the URL of a clone only after the session has begun.
    const QString url = isPush ? session.m_url : QString::fromUtf8(git_remote_url(remote));
    if (const auto address = SshAddress::in(url))
        return openSshTransport(out, remote, *address,
                                isPush ? "git-receive-pack" : "git-upload-pack",
                                session.m_transfer);
    if (isPush && (!isUrl(url) || url.startsWith(u"file://")))
        return openFolderForPush(out, remote, isUrl(url) ? QUrl(url).path() : url,
                                 session.m_transfer);
    return git_transport_new(out, remote, qUtf8Printable(url));
}

int Session::report(unsigned done, unsigned total) {
    if (m_transfer.progress && m_clock.hasExpired(progressMilliseconds)) {
        m_clock.restart();
        m_transfer.progress(static_cast<int>(done), static_cast<int>(total));
    }
    return verdict();
}

int Session::logIn(git_credential** out, const char* url, const char* userInUrl, unsigned /*kinds*/,
                   void* self) {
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
    const QUrl given = place == QUrl(session.m_url).host() ? QUrl(session.m_url) : QUrl();
    const QString known = userInUrl ? QString::fromUtf8(userInUrl) : given.userName();
    const auto user = known.isEmpty() ? ask("Username for %1: ") : known;
    std::optional<QString> password;
    if (!given.userName().isEmpty() && !session.m_hasTriedGiven) {
        password = given.password(); // A token may stand alone, in the place of the name.
        session.m_hasTriedGiven = true;
    } else if (user) {
        password = ask("Password or token for %1: ");
    }
    if (!password) {
        git_error_set_str(GIT_ERROR_HTTP, "it wants a name and a password, and got none");
        return GIT_EAUTH;
    }
    session.m_password = *password;
    return git_credential_userpass_plaintext_new(out, user->toUtf8().constData(),
                                                 password->toUtf8().constData());
}

} // namespace cairn::git
