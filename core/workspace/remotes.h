#pragma once

#include "core/workspace/syncing.h"
#include "core/workspace/workspace.h"

namespace cairn {

/// The one clone or fetch that the window has under way, and what the last fetch means.
class Remotes : public QObject {
    Q_OBJECT

public:
    Remotes(Workspace& workspace, QString askpass, QObject* parent);

    /// As obtainRepository() takes it.
    void add(const QString& address, bool asSite = false);

    /// Every repository that has a remote.
    void fetch();
    void cancel();
    bool isBusy() const { return m_working.isBusy(); }

    /// For the stack that was open. Absent before any fetch, and once it is dismissed.
    const std::optional<Effect>& effect() const { return m_effect; }
    void dismissEffect();

signals:
    /// With no words once it is over, and no total while that is not known.
    void progress(const QString& words, int done, int total);
    void added(const QString& name);
    void effectChanged();
    void failed(const cairn::Problem& problem);

private:
    Transfer transferFor(const QString& words, const Background::Turn& turn);

    Workspace& m_workspace;
    QString m_askpass;
    std::optional<Effect> m_effect;
    Background m_working{this};
};

} // namespace cairn
