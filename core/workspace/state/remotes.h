#pragma once

#include "core/repo/push.h"
#include "core/workspace/queries/planning.h"
#include "core/workspace/queries/syncing.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// Runs the window's clones, fetches, pushes and downloads, one at a time, and keeps the impact of
/// the last fetch.
class Remotes : public QObject {
    Q_OBJECT

public:
    Remotes(Workspace& workspace, QString askpass, QObject* parent);

    /// Adds a repository. obtainRepository() describes the forms of `address`.
    void add(const QString& address, bool asSite = false);

    /// Fetches every repository that has a remote.
    void fetch();

    /// If a pre-push hook stands in the way, hookFound() is emitted in the place of failed().
    void push(const RepositorySettings& repository, PrePushHook hook);

    /// Reads a repository at another revision. obtainRevision() describes the forms of `revision`.
    void browse(const RepositorySettings& repository, const QString& revision);
    void fetchRevision(const RevisionFetch& revision);
    void fetchInclude(const IncludeFetch& include);

    /// Adds a managed tool. cairn::addTool() describes the arguments.
    void addTool(const QString& name, const QStringList& addresses = {});

    /// Downloads the sources that the host needs for the subject into a folder on this machine.
    /// Cancelling closes the connection, so nothing else may use `host`.
    void fetchSources(const std::shared_ptr<Host>& host, const QString& folder);
    void cancel();
    bool isBusy() const { return m_working.isBusy(); }

    /// The impact of the last fetch on the stack that was open then. It is absent before any fetch,
    /// and after dismissImpact().
    const std::optional<FetchImpact>& impact() const { return m_impact; }
    void dismissImpact();

    /// The stack before the last fetch, and the commits that came. It is present with impact().
    struct Fetched {
        Targets before;
        QList<CommitRange> ranges;
    };
    const std::optional<Fetched>& fetched() const { return m_fetched; }

signals:
    /// `words` is empty once the work is over. `total` is 0 while the total is unknown.
    void progress(const QString& words, int done, int total);
    void added(const QString& name);
    void pushed(const QString& words);
    void hookFound(const cairn::RepositorySettings& repository, const QString& path);
    void toolAdded(const cairn::Tool& tool);
    void sourcesFetched(const cairn::FetchedSources& fetched);
    void impactChanged();
    void failed(const cairn::Problem& problem);

private:
    Transfer transferFor(const QString& words, const Background::Turn& turn);

    Workspace& m_workspace;
    QString m_askpass;
    std::optional<FetchImpact> m_impact;
    std::optional<Fetched> m_fetched;
    Background m_working{this};
};

} // namespace cairn
