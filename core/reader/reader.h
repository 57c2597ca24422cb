// core/reader: runs untrusted Python in a pool of sandboxed workers, and caches the answers.
#pragma once

#include "core/model/ecosystem.h"
#include "core/reader/cache.h"
#include "core/reader/value.h"
#include "core/reader/worker_pool.h"

#include <QCache>

namespace cairn {

/// Thread-safe. Starts no process until an answer is missing from the cache.
class Reader {
public:
    /// While a Question exists, its thread evaluates each impure recipe only once. An impure recipe
    /// may read files or the clock, so its answer is dropped with the Question, and no other thread
    /// sees the answer. A nested Question is part of the outer Question.
    class Question {
    public:
        Question();
        ~Question();
        Q_DISABLE_COPY_MOVE(Question)

    private:
        friend Reader;
        static thread_local Question* current;
        QHash<QByteArray, Value> m_answers;
    };

    explicit Reader(const QString& cacheFile,
                    std::chrono::milliseconds timeLimit = std::chrono::seconds(10));

    /// Returns one result for each file, using all cores. If a recipe hangs, crashes or exceeds a
    /// limit, only its own result fails. Answers are keyed by content, so they are never stale.
    QList<Result<Value>> read(const Task& task, const QList<RecipeFile>& files,
                              const Context& context);

    Cache& cache() { return m_cache; }
    WorkerPool& workers() { return m_workers; }

    /// The version changes whenever the same request could get a different answer.
    const QByteArray& version() const { return m_version; }

    /// The real program behind `python3`.
    QString python() const { return m_python ? m_python->executable : "python3"; }

    /// Counts the recipes that were evaluated instead of being found in the cache.
    qsizetype evaluations() const { return m_evaluations; }

private:
    struct Request;

    QList<Request*> recall(const QList<Request*>& requests);
    void evaluate(const Task& task, const QList<Request*>& requests, const Context& context);
    Result<> evaluateOne(const Task& task, Request& request, const Context& context);
    void remember(const Request& request, qsizetype size);

    Cache m_cache;
    const Result<Interpreter> m_python;
    WorkerPool m_workers;
    QByteArray m_version;
    std::atomic<qsizetype> m_evaluations = 0;

    std::mutex m_mutex;
    QCache<QByteArray, Value> m_recent;
};

} // namespace cairn
