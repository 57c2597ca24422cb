#include "core/reader/worker_pool.h"

#include "core/base/parallel.h"

#include <QScopeGuard>
#include <QThread>

#include <atomic>

namespace cairn {
namespace {

/// Starting a worker costs about as much as evaluating this many recipes.
constexpr qsizetype recipesPerWorker = 64;
constexpr qsizetype maxWorkers = 8;

} // namespace

Result<std::unique_ptr<Worker>> WorkerPool::borrow(const QString& tenant) {
    if (const std::scoped_lock lock(m_mutex); m_idle.contains(tenant))
        return std::move(m_idle.extract(tenant).mapped());
    return Worker::start(CAIRN_TRY(m_python), m_timeLimit);
}

void WorkerPool::giveBack(std::unique_ptr<Worker> worker, const QString& tenant) {
    const std::scoped_lock lock(m_mutex);
    if (worker->isReusable())
        m_idle.emplace(tenant, std::move(worker));
}

void WorkerPool::rest() {
    const std::scoped_lock lock(m_mutex);
    for (auto idle = m_idle.begin(); idle != m_idle.end();)
        idle = m_idle.count(idle->first) > 1 ? m_idle.erase(idle) : std::next(idle);
}

void WorkerPool::share(qsizetype count, const std::function<void(qsizetype)>& work) {
    // Callers share the cores, so that two at once do not start twice the workers.
    static std::atomic<qsizetype> callers = 0;
    const qsizetype cores = std::min<qsizetype>(QThread::idealThreadCount(), maxWorkers);
    const qsizetype threads = std::min(count / recipesPerWorker, cores / ++callers);
    const auto leave = qScopeGuard([] { --callers; });
    inParallel(count, threads, work);
}

} // namespace cairn
