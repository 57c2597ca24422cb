#pragma once

#include "core/workspace/queries/bisecting.h"
#include "core/workspace/state/remotes.h"

namespace cairn {

/// Looks among the commits of the last fetch for the commit that broke the stack or changed a node.
class Bisection : public QObject {
    Q_OBJECT

public:
    Bisection(Remotes& remotes, QObject* parent);

    /// With no node, it looks for the commit that broke the stack.
    void start(const QString& node);

    /// Ends the search, and forgets its result.
    void cancel();
    bool isBusy() const { return m_working.isBusy(); }

    /// Absent until a search has ended.
    const std::optional<Result<Culprit>>& result() const { return m_result; }

signals:
    void progress(int done, int total);
    void changed();

private:
    Remotes& m_remotes;
    std::optional<Result<Culprit>> m_result;
    Background m_working{this};
};

} // namespace cairn
