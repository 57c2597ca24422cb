#pragma once

#include "core/repo/git.h"

#include <QStringList>

/// The settings of git's that libgit2 passes over. Each is honoured, or refused by its name.
namespace cairn::git {

/// With no repository, these read the user's and the system's configuration.
QString textSetting(git_repository* repository, const char* name);
bool isEnabled(git_repository* repository, const char* name);

/// Writes into the repository's own configuration.
Result<> setTextSetting(git_repository* repository, const QString& name, const QString& value);

/// Fails if git would pass one of these files through a filter, such as that of git-crypt or LFS.
/// The paths count from the top of the work tree.
Result<> requireUnfiltered(git_repository* repository, const QStringList& paths);

/// Fails if the stored form of a file is not its content, but what a well-known filter made of it.
Result<> requireUnfiltered(const QByteArray& stored);

/// The shell command that git would run in the place of `ssh`, if any. The repository may be null.
QString sshCommandOf(git_repository* repository);

/// When it ends, the user's files in the git folder get what `core.sharedRepository` asks for.
class Sharing {
public:
    explicit Sharing(git_repository* repository) : m_repository(repository) {}
    ~Sharing();
    Q_DISABLE_COPY_MOVE(Sharing)

private:
    git_repository* m_repository;
};

} // namespace cairn::git
