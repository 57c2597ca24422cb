#include "core/reader/worker.h"

#include "core/base/json.h"
#include "core/base/python.h"
#include "core/base/text.h"
#include "core/reader/sandbox.h"

#include <QDir>

namespace cairn {
namespace {

using namespace std::chrono_literals;

constexpr qint64 memoryLimit = 1 << 30;
constexpr qsizetype answerLimit = 64 << 20;

} // namespace

Result<std::unique_ptr<Worker>> Worker::start(const Interpreter& python,
                                              std::chrono::milliseconds timeLimit) {
    const QByteArray filter = CAIRN_TRY(sandboxFilter());
    const Command command{bootCommand({python.executable, "-X", "utf8"}),
                          QStringList{"HOME=" + QDir::homePath()}};
    auto process = CAIRN_TRY(Process::start(command));
    const bool booted = boot(*process, {"reader", "spack"}, "reader.worker", {60s});
    const qint64 seconds = std::chrono::ceil<std::chrono::seconds>(timeLimit).count();
    process->send(jsonLine({{"filter", QString::fromLatin1(filter.toHex())},
                            {"memory", memoryLimit},
                            {"seconds", seconds}}));
    if (!booted || process->receive({60s}) != QByteArray(R"("ready")"))
        return failure("no-reader", compose("%1 cannot read recipes: %2", python.executable,
                                            process->lastErrorLine()));
    return std::make_unique<Worker>(std::move(process), timeLimit);
}

Worker::Worker(std::unique_ptr<Process> process, std::chrono::milliseconds timeLimit)
    : m_process(std::move(process)), m_timeLimit(timeLimit) {}

Result<Worker::Answer> Worker::ask(const Task& task, const QByteArray& source,
                                   const std::stop_token& stop) {
    QJsonObject request{{"task", task.name}, {"source", QString::fromLatin1(source)}};
    if (task.constants.isArray() && task.constants != m_constants)
        request["constants"] = m_constants = task.constants;
    begin(request);
    while (true) {
        const QByteArray line = CAIRN_TRY(receive(stop));
        if (line != R"("impure")")
            return Answer{line, m_reusable};
        m_reusable = false;
    }
}

void Worker::begin(const QJsonObject& request) {
    m_deadline.setRemainingTime(m_timeLimit);
    reply(request);
}

void Worker::reply(const QJsonObject& message) {
    m_process->send(jsonLine(message));
}

Result<QByteArray> Worker::receive(const std::stop_token& stop) {
    const std::chrono::milliseconds left(m_deadline.remainingTime());
    const auto line = m_deadline.hasExpired() ? std::unexpected(ReadError::TimedOut)
                                              : m_process->receive({left, stop, answerLimit});
    m_reusable = m_reusable && line.has_value();
    return line.transform_error([&](ReadError error) { return describe(error); });
}

Problem Worker::describe(ReadError error) const {
    switch (error) {
    case ReadError::TimedOut:
        return {"too-slow",
                compose("The recipe ran for longer than the limit of %1 s.",
                        QString::number(std::chrono::duration<double>(m_timeLimit).count()))};
    case ReadError::TooLong:
        return {"too-large", "The recipe's values are over the limit of 64 MiB."};
    case ReadError::Ended:
    case ReadError::Stopped:
        return {"evaluation", "The recipe ended the process that was reading it."};
    }
    std::unreachable();
}

Problem withLocation(const QString& file, Problem problem) {
    if (problem.code != u"no-reader")
        problem.location.file = file;
    return problem;
}

} // namespace cairn
