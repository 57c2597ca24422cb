#include "core/base/process.h"

#include "core/base/text.h"

#include <QFile>

#include <array>
#include <csignal>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <vector>

namespace cairn {
namespace {

/// A stop request is noticed only after this long without output, because waiting for an answer
/// that is nearly ready costs less than starting a new process.
constexpr qint64 stopCheckMilliseconds = 100;

/// A list of strings as execve() takes it.
class NativeStrings {
public:
    explicit NativeStrings(const QStringList& strings) {
        for (const QString& string : strings)
            m_bytes.push_back(QFile::encodeName(string));
        for (QByteArray& bytes : m_bytes)
            m_pointers.push_back(bytes.data());
        m_pointers.push_back(nullptr);
    }

    char* const* data() const { return m_pointers.data(); }

private:
    std::vector<QByteArray> m_bytes;
    std::vector<char*> m_pointers;
};

/// Returns 0 or an errno value. The child gets a process group of its own, so that Ctrl+C in a
/// terminal reaches Cairn alone.
int spawn(pid_t& id, const Command& command, int channel, int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, command.foreground ? 0 : POSIX_SPAWN_SETPGROUP);

    const NativeStrings arguments(command.arguments);
    const NativeStrings environment(command.environment.value_or(QStringList()));
    const int error = posix_spawnp(&id, *arguments.data(), &actions, &attributes, arguments.data(),
                                   command.environment ? environment.data() : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

Result<std::unique_ptr<Process>> Process::start(const Command& command) {
    const auto cannotStart = [&](int error) {
        return failure("cannot-start", compose("Cannot start %1: %2.", command.arguments.first(),
                                               qt_error_string(error)));
    };
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return cannotStart(errno);
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);
    Descriptor errors(memfd_create("stderr", MFD_CLOEXEC));
    if (errors.number() < 0)
        return cannotStart(errno);

    pid_t id = 0;
    if (const int error = spawn(id, command, theirs.number(), errors.number()))
        return cannotStart(error);
    return std::unique_ptr<Process>(new Process(id, std::move(ours), std::move(errors)));
}

Process::Process(pid_t id, Descriptor channel, Descriptor errors)
    : m_id(id), m_channel(std::move(channel)), m_errors(std::move(errors)) {}

Process::~Process() {
    kill(-m_id, SIGKILL);
    kill(m_id, SIGKILL); // A foreground process has no process group of its own.
    while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::send(const QByteArray& line) {
    m_unsent.append(line).append('\n');
}

std::expected<QByteArray, ReadError> Process::receive(const ReadLimits& limits) {
    const QDeadlineTimer deadline(limits.time);
    for (qsizetype searched = 0;;) {
        if (const qsizetype end = m_received.indexOf('\n', searched); end >= 0) {
            QByteArray line = m_received.first(end);
            m_received.remove(0, end + 1);
            return line;
        }
        searched = m_received.size();
        if (searched > limits.bytes)
            return std::unexpected(ReadError::TooLong);
        CAIRN_TRY(transfer(deadline, limits.stop));
    }
}

std::expected<QByteArray, ReadError> Process::read(const ReadLimits& limits) {
    const QDeadlineTimer deadline(limits.time);
    while (m_received.isEmpty())
        CAIRN_TRY(transfer(deadline, limits.stop));
    return std::exchange(m_received, {});
}

std::expected<void, ReadError> Process::transfer(const QDeadlineTimer& deadline,
                                                 const std::stop_token& stop) {
    if (deadline.hasExpired())
        return std::unexpected(ReadError::TimedOut);
    const auto wanted = static_cast<short>(m_unsent.isEmpty() ? POLLIN : POLLIN | POLLOUT);
    pollfd channel{m_channel.number(), wanted, 0};
    const auto wait = static_cast<int>(std::min(deadline.remainingTime(), stopCheckMilliseconds));
    if (poll(&channel, 1, wait) <= 0 && stop.stop_requested())
        return std::unexpected(ReadError::Stopped);

    if ((channel.revents & POLLOUT) != 0) {
        const ssize_t sent =
            ::send(channel.fd, m_unsent.constData(), m_unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        m_unsent.remove(0, std::max<ssize_t>(sent, 0));
    }
    if ((channel.revents & ~POLLOUT) != 0) {
        std::array<char, 1 << 16> block;
        const ssize_t size = ::read(channel.fd, block.data(), block.size());
        if (size <= 0)
            return std::unexpected(ReadError::Ended);
        m_received.append(block.data(), size);
    }
    return {};
}

QString Process::lastErrorLine() const {
    QByteArray tail(2048, Qt::Uninitialized);
    const off_t start = std::max<off_t>(0, lseek(m_errors.number(), 0, SEEK_END) - tail.size());
    tail.truncate(std::max<ssize_t>(0, pread(m_errors.number(), tail.data(), tail.size(), start)));
    return QString::fromUtf8(tail).trimmed().section('\n', -1);
}

} // namespace cairn
