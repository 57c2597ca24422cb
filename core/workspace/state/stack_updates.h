#pragma once

#include "core/workspace/queries/updates.h"
#include "core/workspace/state/proposals.h"

namespace cairn {

/// What is newer than the software of the stack. It looks only when a view asks, and goes online
/// only in askOnline().
class StackUpdates : public QObject {
    Q_OBJECT

public:
    enum class Scope { Entries, Everything };

    StackUpdates(Workspace& workspace, QObject* parent);

    /// Brings list() up to date in the background, unless it is up to date.
    void look(Scope scope);

    /// The result of the last look that has ended.
    const QList<Update>& list() const { return m_list; }
    bool isLooking() const { return m_looking.isBusy(); }

    /// The answers are kept until another stack is opened, or the servers are asked again.
    void askOnline();
    void stopAsking();
    bool isAsking() const { return m_asking.isBusy(); }
    bool hasAsked() const { return !m_online.isEmpty(); }

    /// The update must have a release.
    Proposals::Request additionOf(const Update& update) const;

signals:
    /// A view that is showing the list should call look().
    void stale();
    void changed();
    void progress(int done, int total);

private:
    void take(const ReleaseLists& online);

    Workspace& m_workspace;
    std::optional<Scope> m_scope; ///< Of the latest look, while the graph is as it was then.
    QList<Update> m_list;
    ReleaseLists m_online;
    Background m_looking{this};
    Background m_asking{this};
};

} // namespace cairn
