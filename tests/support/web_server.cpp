#include "tests/support/web_server.h"

#include <QTcpSocket>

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
    const QByteArray body = m_files.value(path);
    client->write("HTTP/1.0 " + QByteArray(m_files.contains(path) ? "200 OK" : "404 Not Found") +
                  "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    client->disconnectFromHost();
}

} // namespace cairn::test
