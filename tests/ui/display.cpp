#include "tests/ui/display.h"

#include <QAbstractNativeEventFilter>
#include <QGuiApplication>
#include <QTest>
#include <QWindow>

#include <xcb/xcb.h>

namespace cairn::test {
namespace {

/// Qt reads the server's events on another thread, so a round trip does not prove that they have
/// arrived. They arrive in order, so an event that is caused after them does.
class Marker : public QAbstractNativeEventFilter {
public:
    bool hasArrived() const { return m_hasArrived; }

    bool nativeEventFilter(const QByteArray& /*type*/, void* message,
                           qintptr* /*result*/) override {
        const auto* event = static_cast<const xcb_property_notify_event_t*>(message);
        if (event->response_type == XCB_PROPERTY_NOTIFY && event->window == m_id)
            m_hasArrived = true;
        return false;
    }

    void send() {
        m_id = m_window.winId();
        m_window.setTitle("Marker");
    }

private:
    QWindow m_window;
    WId m_id = 0;
    bool m_hasArrived = false;
};

} // namespace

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
    qputenv("QT_NO_XDG_DESKTOP_PORTAL", "1"); // With no bus, Qt leaks its question to the portal.
}

Display::~Display() {
    m_server.terminate();
    m_server.waitForFinished();
}

void Display::send(const QStringList& command) {
    if (QProcess::execute("xdotool", command) != 0)
        qFatal("xdotool cannot %s", qPrintable(command.join(' ')));
    Marker marker;
    qApp->installNativeEventFilter(&marker);
    marker.send();
    QGuiApplication::sync();
    if (!QTest::qWaitFor([&] { return marker.hasArrived(); }, 60'000))
        qFatal("The events of %s do not arrive", qPrintable(command.join(' ')));
    QGuiApplication::sync();
}

} // namespace cairn::test

#if __has_feature(address_sanitizer)

/// With no session bus, Qt never frees a message that it has made for D-Bus.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}

#endif
