#include "tests/support/web_server.h"

#include <QTcpSocket>
#include <QUrl>

namespace cairn::test {

WebServer::WebServer(Files files) : m_files(std::move(files)) {
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        QTcpSocket* client = nextPendingConnection();
        connect(client, &QTcpSocket::readyRead, this, [this, client] { answer(client); });
    });
}

void WebServer::answer(QTcpSocket* client) {
    if (!client->peek(1 << 16).contains("\r\n\r\n"))
        return;
    const QString path = QByteArray::fromPercentEncoding(client->readAll().split(' ').value(1));
    m_requests.append(path);
    const QString name = QUrl(path).path(); // A proxy is asked for a whole URL.
    const QByteArray body = m_files.value(name);
    const qsizetype attempt = name.startsWith(u"/flaky/") ? m_requests.count(path) : 0;
    QByteArray status = m_files.contains(name) ? "200 OK" : "404 Not Found";
    if (attempt == 1)
        status = "503 Service Unavailable";
    client->write("HTTP/1.0 " + status + "\r\nContent-Length: " + QByteArray::number(body.size()) +
                  "\r\n\r\n" + (attempt == 2 ? body.first(body.size() / 2) : body));
    client->disconnectFromHost();
}

} // namespace cairn::test
