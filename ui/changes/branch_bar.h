#pragma once

#include "ui/shared/git_actions.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;

namespace cairn::ui {

/// The branch of one repository, with the buttons that create, switch and push branches. It hides
/// for a folder that is not in git.
class BranchBar : public QWidget {
    Q_OBJECT

public:
    explicit BranchBar(GitActions& git);

    void setFolder(const QString& folder);

private:
    const RepositoryStatus* status() const;
    void refresh();
    void askForBranch();
    void askForRemote(bool thenPush);
    void push();
    void askToSkipHook(const RepositorySettings& repository, const QString& path);

    GitActions& m_git;
    QString m_folder;
    bool m_pushesOnceRemoteIsSet = false;
    QLabel* m_title;
    QComboBox* m_branches;
    QLabel* m_destination;
    QToolButton* m_newBranch;
    QToolButton* m_remote;
    QToolButton* m_push;
};

} // namespace cairn::ui
