#pragma once

#include "core/repo/git.h"
#include "core/repo/remote.h"

#include <QElapsedTimer>
#include <QUrl>

namespace cairn::git {

/// A remote's URL. As in git, a relative path counts from the top of the repository.
QString addressIn(git_repository* repository, const char* url);

/// One clone, fetch or push, and the callbacks that libgit2 makes during it.
class Session {
public:
    enum class Direction { Fetch, Push };

    /// The name and the password in `url` are tried first, and only on the host that it names.
    Session(const Transfer& transfer, QString url, Direction direction = Direction::Fetch);

    git_fetch_options fetchOptions();

    /// The payload of the callbacks is this session.
    git_push_options pushOptions();

    /// What a server has printed for the user during a push, such as the output of its hooks.
    QStringList serverMessages() const;

    /// Fails with "Cannot VERB URL: CAUSE." if a call has returned an error.
    Result<> outcome(int status, const QString& verb) const;

private:
    void prepare(git_remote_callbacks& callbacks, git_proxy_options& proxy);
    int verdict() const { return m_transfer.stop.stop_requested() ? GIT_EUSER : 0; }
    int report(unsigned done, unsigned total);
    QString withoutPassword(QString text) const;
    static int chooseTransport(git_transport** out, git_remote* remote, void* self);
    static int logIn(git_credential** out, const char* url, const char* userInUrl, unsigned kinds,
                     void* self);

    const Transfer& m_transfer;
    const QString m_url;
    const Direction m_direction;
    std::stop_callback<std::function<void()>> m_interruption;
    QElapsedTimer m_clock;
    QByteArray m_printed;
    QString m_password; ///< The last password that was sent.
    bool m_hasTriedGiven = false;
    int m_logins = 0;
};

} // namespace cairn::git
