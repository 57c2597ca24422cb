#pragma once

#include "core/base/files.h"

#include <QTcpServer>

namespace cairn::test {

/// Serves files over HTTP on loopback, and answers 404 for any other path.
/// A file below /flaky/ is refused as busy the first time, and cut short the second.
class WebServer : public QTcpServer {
public:
    explicit WebServer(Files files);

    QByteArray url() const { return "http://127.0.0.1:" + QByteArray::number(serverPort()); }
    const QStringList& requests() const { return m_requests; }

private:
    void answer(QTcpSocket* client);

    Files m_files;
    QStringList m_requests;
};

} // namespace cairn::test
