#include "core/repo/ssh_transport.h"

#include "core/repo/git_settings.h"

#include <QRegularExpression>
#include <QUrl>

#include <git2/sys/errors.h>
#include <git2/sys/transport.h>

namespace cairn {
namespace {

/// ssh itself notices a dead server. This long limit leaves the user time to answer its prompts.
constexpr std::chrono::hours longestSilence(1);

constexpr qsizetype longestGreeting = 44;

QString causeIn(const QString& complaint) {
    return complaint.isEmpty() ? "the server hung up" : complaint;
}

int fail(const QString& cause) {
    git_error_set_str(GIT_ERROR_NET, cause.toUtf8().constData());
    return GIT_ERROR;
}

/// git-shell and the forges take a path only in single quotes, and tcsh reads a ! inside them.
QString quotedForGit(QString path) {
    return '\'' + path.replace('\'', R"('\'')").replace('!', R"('\!')") + '\'';
}

Command serviceAt(const SshAddress& address, const QString& service, git_repository* repository,
                  const QString& askpass) {
    const QString command = service + ' ' + quotedForGit(address.path);
    const AskPass asking{askpass, address.destination};
    const QString client = git::sshCommandOf(repository);
    return client.isEmpty() ? sshCommand(address.destination, command, asking)
                            : customSshCommand(client, address.destination, command, asking);
}

/// One run of git-upload-pack or git-receive-pack. libgit2 owns it as a subtransport, and also uses
/// it as the stream.
class Conversation : public git_smart_subtransport, public git_smart_subtransport_stream {
public:
    Conversation(Command command, std::stop_token stop)
        : git_smart_subtransport{begin, [](git_smart_subtransport*) { return 0; }, destroy},
          git_smart_subtransport_stream{this, listen, speak, end},
          m_command(std::move(command)),
          m_stop(std::move(stop)) {}

private:
    static int begin(git_smart_subtransport_stream** out, git_smart_subtransport* transport,
                     const char* /*url*/, git_smart_service_t service) {
        auto* self = static_cast<Conversation*>(transport);
        if (service == GIT_SERVICE_UPLOADPACK_LS || service == GIT_SERVICE_RECEIVEPACK_LS) {
            auto process = Process::start(self->m_command);
            if (!process)
                return fail(process.error().message);
            self->m_process = std::move(*process);
        }
        *out = self;
        return self->m_process ? 0 : fail("the connection is closed");
    }

    static int listen(git_smart_subtransport_stream* stream, char* buffer, size_t room,
                      size_t* size) {
        auto* self = static_cast<Conversation*>(stream);
        while (self->m_unread.isEmpty() || !self->m_greeted) {
            if (const Result<> heard = self->hear(); !heard)
                return fail(heard.error().message);
        }
        *size = std::ranges::copy(self->m_unread.left(static_cast<qsizetype>(room)), buffer).out -
                buffer;
        self->m_unread.remove(0, static_cast<qsizetype>(*size));
        return 0;
    }

    /// A login shell may print a banner first. git's own output starts with a length and an id.
    Result<> hear() {
        const auto bytes = m_process->read({longestSilence, m_stop});
        if (!bytes)
            return failure({}, causeIn(m_process->lastErrorLine()));
        m_unread += *bytes;
        if (m_greeted)
            return {};
        static const QRegularExpression greeting("[0-9a-f]{44} |^0000$");
        const qsizetype start = QString::fromLatin1(m_unread).indexOf(greeting);
        m_greeted = start >= 0;
        m_unread = m_greeted ? m_unread.mid(start) : m_unread.right(longestGreeting);
        return {};
    }

    static int speak(git_smart_subtransport_stream* stream, const char* bytes, size_t size) {
        static_cast<Conversation*>(stream)->m_process->write({bytes, static_cast<qsizetype>(size)});
        return 0;
    }

    static void end(git_smart_subtransport_stream* stream) {
        static_cast<Conversation*>(stream)->m_process.reset();
    }

    static void destroy(git_smart_subtransport* transport) {
        delete static_cast<Conversation*>(transport);
    }

    Command m_command;
    std::stop_token m_stop;
    std::unique_ptr<Process> m_process;
    QByteArray m_unread;
    bool m_greeted = false;
};

int openConversation(git_transport** out, git_remote* remote, const Command& command,
                     const std::stop_token& stop) {
    using Parts = std::pair<Command, std::stop_token>;
    Parts parts{command, stop};
    git_smart_subtransport_definition definition{
        [](git_smart_subtransport** made, git_transport* /*owner*/, void* given) {
            const Parts& of = *static_cast<Parts*>(given);
            *made = new Conversation(of.first, of.second);
            return 0;
        },
        0, &parts};
    return git_transport_smart(out, remote, &definition);
}

} // namespace

std::optional<SshAddress> SshAddress::in(const QString& url) {
    static const QRegularExpression full(R"(^(?:ssh|git\+ssh|ssh\+git)://([^/]+)(?:/(?=~))?(.*)$)");
    static const QRegularExpression brief(R"(^((?:[^/:\[]|\[[^\]]*\])+):(?!//)(.+)$)");
    if (const auto match = full.match(url); match.hasMatch())
        return SshAddress{"ssh://" + match.captured(1),
                          QUrl::fromPercentEncoding(match.captured(2).toUtf8())};
    if (const auto match = brief.match(url); match.hasMatch())
        return SshAddress{match.captured(1).remove('[').remove(']'), match.captured(2)};
    return std::nullopt;
}

bool SshAddress::hostLooksLikeOption() const {
    static const QRegularExpression option("^(?:ssh://(?:.*@)?)?-",
                                           QRegularExpression::CaseInsensitiveOption);
    return QUrl::fromPercentEncoding(destination.toUtf8()).contains(option);
}

int openSshTransport(git_transport** out, git_remote* remote, const SshAddress& address,
                     const QString& service, const Transfer& transfer) {
    if (address.path.startsWith('-'))
        return fail("the server would take its path for an option");
    if (address.hostLooksLikeOption())
        return fail("ssh would take its host for an option");
    return openConversation(out, remote,
                            serviceAt(address, service, git_remote_owner(remote), transfer.askpass),
                            transfer.stop);
}

int openFolderForPush(git_transport** out, git_remote* remote, const QString& folder,
                      const Transfer& transfer) {
    return openConversation(out, remote, {{"git", "receive-pack", folder}}, transfer.stop);
}

} // namespace cairn
