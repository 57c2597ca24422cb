#pragma once

#include <QProcess>

namespace cairn::test {

/// An X server of the test's own. Make it before the QApplication, which then uses it.
class Display {
public:
    Display();
    ~Display();
    Q_DISABLE_COPY_MOVE(Display)

    /// Moves the server's pointer or presses its keys with xdotool, and delivers the events.
    static void send(const QStringList& command);

private:
    QProcess m_server;
};

} // namespace cairn::test
