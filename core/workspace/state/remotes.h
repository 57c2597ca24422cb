#pragma once

#include "core/workspace/queries/planning.h"
#include "core/workspace/queries/syncing.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// The one clone, fetch or download that the window has under way, and what the last fetch means.
class Remotes : public QObject {
    Q_OBJECT

public:
    Remotes(Workspace& workspace, QString askpass, QObject* parent);

    /// As obtainRepository() takes it.
    void add(const QString& address, bool asSite = false);

    /// Every repository that has a remote.
    void fetch();
    /// As obtainRevision() takes it.
    void browse(const RepositorySettings& repository, const QString& revision);
    void fetchRevision(const RevisionFetch& revision);

    /// As cairn::addTool() takes them.
    void addTool(const QString& name, const QStringList& addresses = {});

    /// Those that the host would need for the subject, into a folder of this machine. Cancelling
    /// ends the connection, so it must be one that nothing else uses.
    void fetchSources(const std::shared_ptr<Host>& host, const QString& folder);
    void cancel();
    bool isBusy() const { return m_working.isBusy(); }

    /// For the stack that was open. Absent before any fetch, and once it is dismissed.
    const std::optional<FetchImpact>& impact() const { return m_impact; }
    void dismissImpact();

signals:
    /// With no words once it is over, and no total while that is not known.
    void progress(const QString& words, int done, int total);
    void added(const QString& name);
    void toolAdded(const cairn::Tool& tool);
    void sourcesFetched(const cairn::FetchedSources& fetched);
    void impactChanged();
    void failed(const cairn::Problem& problem);

private:
    Transfer transferFor(const QString& words, const Background::Turn& turn);

    Workspace& m_workspace;
    QString m_askpass;
    std::optional<FetchImpact> m_impact;
    Background m_working{this};
};

} // namespace cairn
