#pragma once

#include "core/workspace/queries/syncing.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// Keeps the git status of every repository up to date, and runs the git actions that change it.
class Changes : public QObject {
    Q_OBJECT

public:
    Changes(Workspace& workspace, QObject* parent);

    const QList<RepositoryStatus>& statuses() const { return m_statuses; }
    void refresh();

    /// The root of each file must be its repository's folder.
    void discard(const QList<RecipeFile>& files);

    /// Makes one commit in each repository. If git does not know the user, identityWanted() is
    /// emitted. Then `name` and `email` give the identity, which each of these repositories keeps.
    void commit(const QList<RecipeFile>& files, const QString& message, const QString& name = {},
                const QString& email = {});

    /// Fast-forwards every repository that is behind its upstream.
    void fastForward();

    void createBranch(const QString& folder, const QString& name);

    /// Refuses if that would change a file that has unsaved text. Open documents take the branch's
    /// text, and a recipe that the branch lacks is closed.
    void switchBranch(const QString& folder, const QString& name);

    /// setPushRemote() describes `address`.
    void setRemote(const RepositorySettings& repository, const QString& address);

    /// Puts the site's repository under git.
    void startHistory();

    bool isBusy() const { return m_looking.isBusy() || isActing(); }
    bool isActing() const { return m_acting.isBusy(); }

signals:
    void changed();
    void done(const QString& words);
    void committed();
    void identityWanted();
    void fastForwarded();
    void switched();
    void remoteSet(const cairn::RepositorySettings& repository);
    void failed(const cairn::Problem& problem);

private:
    /// Runs `deed` in the background. `deed` returns the message for done(), and `afterwards` runs
    /// only on success.
    void act(std::function<Result<QString>()> deed, std::function<void()> afterwards = {});

    /// Closes those of the files that are open, unchanged, and no longer on disk.
    void closeIfGone(const QList<RecipeFile>& files);

    Workspace& m_workspace;
    QList<RepositoryStatus> m_statuses;
    Background m_looking{this};
    Background m_acting{this};
};

} // namespace cairn
