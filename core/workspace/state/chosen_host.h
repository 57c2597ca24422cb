#pragma once

#include "core/workspace/queries/hosts.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// A host that the window is working with, and the one connection to it.
class ChosenHost : public QObject {
    Q_OBJECT

public:
    /// ssh asks for passwords through the `askpass` program.
    ChosenHost(Workspace& workspace, QString askpass, QString name);
    ~ChosenHost() override;

    const QString& askpass() const { return m_askpass; }
    const QString& name() const { return m_name; }
    void choose(const QString& name);

    /// The host is null until it has answered, and after the connection is lost.
    std::shared_ptr<Host> host() const { return m_ready ? m_host : nullptr; }
    bool isConnecting() const { return m_connecting.isBusy(); }

    /// Why there is no connection, if that is known.
    const std::optional<Problem>& trouble() const { return m_trouble; }
    void reconnect();

    /// Handles a failed request. A lost connection causes one attempt to reconnect. Any other
    /// problem is emitted through failed().
    void report(const Problem& problem);

    /// Opens a separate connection. The settings need not have been saved.
    std::shared_ptr<Host> open(const HostSettings& settings) const;

    /// Opens a second connection to the chosen host.
    std::shared_ptr<Host> openAgain() const { return open(m_opened.first); }

    /// Ends every waiting request, for example when the window closes.
    void abandon();

signals:
    void changed();
    void answered(const cairn::HostFacts& facts);
    void failed(const cairn::Problem& problem);

private:
    void takeConfiguration();

    Workspace& m_workspace;
    QString m_askpass;
    QString m_name;
    std::pair<HostSettings, QStringList> m_opened;
    std::shared_ptr<Host> m_host;
    bool m_ready = false;
    std::optional<Problem> m_trouble;
    Background m_connecting{this};
};

} // namespace cairn
