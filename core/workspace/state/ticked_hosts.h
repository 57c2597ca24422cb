#pragma once

#include "core/workspace/state/builds.h"

#include <map>

namespace cairn {

/// The hosts that the stack is meant for: the chosen one, and those that the user has ticked.
class TickedHosts : public QObject {
    Q_OBJECT

public:
    TickedHosts(Workspace& workspace, Builds& chosen, QObject* parent);

    Builds& chosen() const { return m_chosen; }

    /// In the order of the configuration. The pointers hold until changed().
    QList<Builds*> all() const;
    Builds* named(const QString& name) const;

    const QStringList& ticked() const { return m_ticked; }
    void setTicked(const QStringList& names);

signals:
    /// A host has come or gone.
    void changed();

    /// These are the signals of Builds, from any of the hosts.
    void planChanged();
    void runChanged();
    void attached(cairn::Builds* builds);
    void failed(const cairn::Problem& problem);

private:
    void listenTo(Builds* builds);
    void connectToTicked();

    Workspace& m_workspace;
    Builds& m_chosen;
    QString m_chosenName;
    QStringList m_ticked;
    std::map<QString, std::unique_ptr<Builds>> m_others;
};

} // namespace cairn
