// Qt's own build is not instrumented, so ThreadSanitizer cannot see that a thread pool hands work
// over under a lock. These take the place of two of its functions, and say so.

#if __has_feature(thread_sanitizer)

#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

class Announced : public QRunnable {
public:
    Announced(QThreadPool* pool, QRunnable* work) : m_pool(pool), m_work(work) {}

    void run() override {
        __tsan_acquire(this);
        __tsan_acquire(m_pool);
        m_work->run();
        if (m_work->autoDelete())
            delete m_work;
        __tsan_release(m_pool);
    }

private:
    QThreadPool* m_pool;
    QRunnable* m_work;
};

} // namespace

void QThreadPool::start(QRunnable* work, int priority) {
    static const auto real = reinterpret_cast<void (*)(QThreadPool*, QRunnable*, int)>(
        dlsym(RTLD_NEXT, "_ZN11QThreadPool5startEP9QRunnablei"));
    auto* announced = new Announced(this, work);
    __tsan_release(announced);
    real(this, announced, priority);
}

bool QThreadPool::waitForDone(QDeadlineTimer deadline) {
    static const auto real = reinterpret_cast<bool (*)(QThreadPool*, QDeadlineTimer)>(
        dlsym(RTLD_NEXT, "_ZN11QThreadPool11waitForDoneE14QDeadlineTimer"));
    const bool done = real(this, deadline);
    __tsan_acquire(this);
    return done;
}

#endif
