#include "tests/ui/display.h"

#include <QGuiApplication>

namespace cairn::test {

/// The server picks a free number, and ends with its last client even if the test crashes.
Display::Display() {
    m_server.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1920x1080x24", "-dpi", "96",
                            "-nolisten", "tcp", "-terminate"});
    while (!m_server.canReadLine()) {
        if (!m_server.waitForReadyRead(120'000))
            qFatal("Xvfb does not start: %s", m_server.readAllStandardError().constData());
    }
    qputenv("DISPLAY", ':' + m_server.readLine().trimmed());
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("QT_XCB_GL_INTEGRATION", "none");
}

Display::~Display() {
    m_server.terminate();
    m_server.waitForFinished();
}

void Display::send(const QStringList& command) {
    if (QProcess::execute("xdotool", command) != 0)
        qFatal("xdotool cannot %s", qPrintable(command.join(' ')));
    QGuiApplication::sync();
}

} // namespace cairn::test
