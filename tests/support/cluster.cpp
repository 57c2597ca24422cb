#include "tests/support/cluster.h"

namespace cairn::test {

Cluster::Cluster() : m_oldPath(qgetenv("PATH")) {
    m_servers.setProcessChannelMode(QProcess::MergedChannels);
    m_servers.start("bash", {TESTS_FOLDER "/support/cluster.sh", m_folder.path()});
    m_servers.waitForReadyRead(60'000);
    if (const QByteArray said = m_servers.readAll(); said != "ready\n")
        qFatal("The cluster did not start: %s", said.constData());
    qputenv("PATH", path("bin").toUtf8() + ':' + m_oldPath);
    qputenv("CLUSTER", m_folder.path().toUtf8());
}

Cluster::~Cluster() {
    qputenv("PATH", m_oldPath);
    m_servers.closeWriteChannel();
    m_servers.waitForFinished();
}

} // namespace cairn::test
