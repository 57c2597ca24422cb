#pragma once

#include "core/base/process.h"
#include "core/reader/interpreter.h"

#include <QHash>
#include <QJsonObject>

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
        bool pure; ///< The answer depends only on the recipe's text.
    };

    static Result<std::unique_ptr<Worker>> start(const Interpreter& python,
                                                 std::chrono::milliseconds timeLimit);
    Worker(std::unique_ptr<Process> process, std::chrono::milliseconds timeLimit);

    Result<Answer> ask(const Task& task, const QByteArray& source, const std::stop_token& stop);

    /// These hold an exchange of several lines, which must end within the time limit for one
    /// recipe.
    void begin(const QJsonObject& request);
    void reply(const QJsonObject& message);
    Result<QByteArray> receive(const std::stop_token& stop);

    /// The content ids of the modules that the worker has been sent. A worker cannot unload a
    /// module.
    QHash<QString, QByteArray>& modules() { return m_modules; }

    /// False once a recipe has hung the worker, ended it, or had the chance to tamper with it.
    bool isReusable() const { return m_reusable; }

private:
    Problem describe(ReadError error) const;

    std::unique_ptr<Process> m_process;
    std::chrono::milliseconds m_timeLimit;
    QDeadlineTimer m_deadline;
    QHash<QString, QByteArray> m_modules;
    QJsonValue m_constants;
    bool m_reusable = true;
};

/// Adds the file to the problem's location, unless the problem would prevent reading any file.
Problem withLocation(const QString& file, Problem problem);

} // namespace cairn
