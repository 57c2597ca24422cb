#pragma once

#include <QSet>
#include <QString>

#include <atomic>
#include <functional>
#include <mutex>

namespace cairn {

/// The modules of a host's trees, by their names in a flat tree. Few resolutions depend on them,
/// so the host is asked only when the names are first needed. Thread-safe.
class InstalledModules {
public:
    explicit InstalledModules(std::function<QSet<QString>()> ask) : m_ask(std::move(ask)) {}

    const QSet<QString>& names() const {
        std::call_once(m_once, [this] {
            m_names = m_ask();
            m_known = true;
        });
        return m_names;
    }

    /// True once names() no longer has to ask.
    bool areKnown() const { return m_known; }

private:
    std::function<QSet<QString>()> m_ask;
    mutable std::once_flag m_once;
    mutable std::atomic<bool> m_known = false;
    mutable QSet<QString> m_names;
};

} // namespace cairn
