#pragma once

#include "core/base/process.h"
#include "core/reader/interpreter.h"

#include <QJsonValue>

namespace cairn {

/// What a worker is asked to do with a recipe.
struct Task {
    QString name;
    QJsonValue constants; ///< The recipe's globals, as an encoded Value.
};

/// One sandboxed Python process.
class Worker {
public:
    struct Answer {
        QByteArray line;
        bool pure; ///< The recipe's text alone decided it.
    };

    static Result<std::unique_ptr<Worker>> start(const Interpreter& python,
                                                 std::chrono::milliseconds timeLimit);
    Worker(std::unique_ptr<Process> process, std::chrono::milliseconds timeLimit);

    Result<Answer> ask(const Task& task, const QByteArray& source, const std::stop_token& stop);

    /// False once a recipe has hung it, ended it, or had the chance to tamper with it.
    bool isSound() const { return m_sound; }

private:
    Problem describe(Silence silence) const;

    std::unique_ptr<Process> m_process;
    std::chrono::milliseconds m_timeLimit;
    QJsonValue m_constants;
    bool m_sound = true;
};

} // namespace cairn
