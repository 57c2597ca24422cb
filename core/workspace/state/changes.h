#pragma once

#include "core/workspace/queries/syncing.h"
#include "core/workspace/state/workspace.h"

namespace cairn {

/// How every repository stands in git, kept up to date, and what can be done about that.
class Changes : public QObject {
    Q_OBJECT

public:
    Changes(Workspace& workspace, QObject* parent);

    const QList<RepositoryStatus>& statuses() const { return m_statuses; }
    void refresh();

    /// Each file's root is its repository's folder. A commit is made in each of those.
    void discard(const QList<RecipeFile>& files);
    void commit(const QList<RecipeFile>& files, const QString& message);

    /// Every repository that is behind.
    void fastForward();

    /// Puts the site's repository under git.
    void startHistory();

    bool isBusy() const { return m_looking.isBusy() || isActing(); }
    bool isActing() const { return m_acting.isBusy(); }

signals:
    void changed();
    void done(const QString& words);
    void committed();
    void fastForwarded();
    void failed(const cairn::Problem& problem);

private:
    /// The deed returns words for done().
    void act(std::function<Result<QString>()> deed, std::function<void()> afterwards = {});

    Workspace& m_workspace;
    QList<RepositoryStatus> m_statuses;
    Background m_looking{this};
    Background m_acting{this};
};

} // namespace cairn
