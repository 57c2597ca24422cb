#pragma once

#include "core/reader/worker.h"

#include <functional>
#include <map>
#include <mutex>

namespace cairn {

/// Lends out workers, and starts one when none is idle. Thread-safe.
class WorkerPool {
public:
    WorkerPool(Result<Interpreter> python, std::chrono::milliseconds timeLimit)
        : m_python(std::move(python)), m_timeLimit(timeLimit) {}

    /// Packages can tamper with their worker, so each repository has its own `tenant` name, and a
    /// worker serves only one tenant.
    Result<std::unique_ptr<Worker>> borrow(const QString& tenant = {});
    void giveBack(std::unique_ptr<Worker> worker, const QString& tenant = {});

    /// Ends the idle workers, except one worker for each tenant.
    void rest();

    /// Calls `work` for each number below `count`. It uses only as many threads as the amount of
    /// work justifies, since each thread needs a worker.
    static void share(qsizetype count, const std::function<void(qsizetype)>& work);

private:
    const Result<Interpreter> m_python;
    const std::chrono::milliseconds m_timeLimit;
    std::mutex m_mutex;
    std::multimap<QString, std::unique_ptr<Worker>> m_idle;
};

} // namespace cairn
