#pragma once

#include <QFutureWatcher>
#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace cairn {

/// Runs one piece of work at a time off the window's thread. New work makes older work stale. Stale
/// work is asked to stop, and its updates are dropped.
class Background : public QObject {
    Q_OBJECT

public:
    using Update = std::function<void()>;

    struct Turn {
        std::stop_token stop;

        /// Runs a function on the window's thread, unless the work has gone stale by then.
        std::function<void(Update)> publish;
    };

    explicit Background(QObject* parent = nullptr);
    ~Background() override;

    void run(std::function<void(const Turn&)> work);
    void cancel();

    /// True until the last update of the latest work has been delivered.
    bool isBusy() const { return m_watcher != nullptr; }

signals:
    void finished();

private:
    QThreadPool m_pool;
    QFutureWatcher<Update>* m_watcher = nullptr;
    std::stop_source m_stop;
};

} // namespace cairn
