#pragma once

#include "core/base/descriptor.h"
#include "core/base/result.h"

#include <QDeadlineTimer>
#include <QStringList>

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>

namespace cairn {

struct Command {
    QStringList arguments; ///< The first argument is looked up on PATH.
    /// Each entry is NAME=value. By default, the child inherits Cairn's environment.
    std::optional<QStringList> environment;
    bool foreground = false; ///< The child shares Cairn's process group and can use the terminal.
};

/// How long an answer is waited for, and how large it may be.
struct ReadLimits {
    std::chrono::milliseconds time;
    std::stop_token stop;
    qsizetype bytes = 256 << 20;
};

/// Why a process gave no answer.
enum class ReadError { Ended, TimedOut, TooLong, Stopped };

/// A child process that is spoken to in lines, over its standard input and output. Unlike
/// QProcess it belongs to no thread, so a pool can lend it out. Destroying it kills the process.
class Process {
public:
    static Result<std::unique_ptr<Process>> start(const Command& command);
    ~Process();
    Q_DISABLE_COPY_MOVE(Process)

    /// Queues a line, which is written while receive() waits.
    void send(const QByteArray& line);

    /// write() and read() are like send() and receive(), but for raw bytes instead of lines.
    void write(QByteArrayView bytes) { m_unsent.append(bytes); }
    std::expected<QByteArray, ReadError> read(const ReadLimits& limits);

    /// Blocks until the next line, which it returns without its line end.
    std::expected<QByteArray, ReadError> receive(const ReadLimits& limits);

    /// The last line that the process wrote to standard error.
    QString lastErrorLine() const;

private:
    Process(pid_t id, Descriptor channel, Descriptor errors);
    std::expected<void, ReadError> transfer(const QDeadlineTimer& deadline,
                                            const std::stop_token& stop);

    pid_t m_id;
    Descriptor m_channel;
    Descriptor m_errors;
    QByteArray m_unsent;
    QByteArray m_received;
};

} // namespace cairn
