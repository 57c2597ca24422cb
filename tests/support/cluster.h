#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace cairn::test {

/// A real sshd and a real Slurm, from cluster.sh. While it lives, `ssh cluster` reaches it, and
/// $CLUSTER is its folder.
class Cluster {
public:
    Cluster();
    ~Cluster();

    QString path(const QString& relative) const { return m_folder.filePath(relative); }

private:
    QTemporaryDir m_folder;
    QByteArray m_oldPath;
    QProcess m_servers;
};

} // namespace cairn::test
