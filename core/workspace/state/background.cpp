#include "core/workspace/state/background.h"

#include <QDeadlineTimer>
#include <QThread>
#include <QtConcurrent/QtConcurrentRun>

#include <malloc.h>
#include <mutex>

namespace cairn {
namespace {

/// Shorter work leaves too little memory behind to be worth the time that giving it back takes.
constexpr std::chrono::milliseconds longWork(300);

/// glibc would give each thread a heap of its own, in which no other uses what is free.
void limitHeaps() {
    constexpr int heapsPerCore = 2; // With only one, threads wait for each other.
    mallopt(M_ARENA_MAX, heapsPerCore * QThread::idealThreadCount());
}

} // namespace

Background::Background(QObject* parent) : QObject(parent) {
    m_pool.setMaxThreadCount(1);
    static std::once_flag limited;
    std::call_once(limited, limitHeaps);
}

Background::~Background() {
    cancel();
    m_pool.waitForDone();
}

void Background::cancel() {
    m_stop.request_stop();
    if (m_watcher) {
        auto* stale = m_watcher;
        m_watcher = nullptr;
        stale->disconnect(this);
        stale->cancel();
        stale->deleteLater();
    }
}

void Background::run(std::function<void(const Turn&)> work) {
    cancel();
    m_stop = {};
    m_watcher = new QFutureWatcher<Update>(this);
    connect(m_watcher, &QFutureWatcherBase::resultReadyAt, this,
            [this](int index) { m_watcher->resultAt(index)(); });
    connect(m_watcher, &QFutureWatcherBase::finished, this, [this] {
        cancel();
        emit finished();
    });
    m_watcher->setFuture(QtConcurrent::run(
        &m_pool, [work = std::move(work), stop = m_stop.get_token()](QPromise<Update>& promise) {
            const QDeadlineTimer untilLong(longWork);
            work({stop, [&](Update update) { promise.addResult(std::move(update)); }});
            // A heap would otherwise stay as large as it has ever been.
            if (untilLong.hasExpired())
                malloc_trim(0);
        }));
}

} // namespace cairn
