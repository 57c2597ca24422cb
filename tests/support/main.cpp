#include "tests/support/test.h"

#ifdef QT_WIDGETS_LIB
#include "tests/ui/display.h"

#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

/// The first argument names a test file, and the rest go to Qt Test.
int main(int argc, char** argv) {
#ifdef QT_WIDGETS_LIB
    const cairn::test::Display display;
#endif
    qputenv("QTEST_FUNCTION_TIMEOUT", "86400000"); // ctest has the limit.
    const Application application(argc, argv);
    QStringList arguments = Application::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    for (const auto& [file, make] : cairn::test::suites().asKeyValueRange()) {
        if (file.endsWith("tests/" + wanted))
            return QTest::qExec(make().get(), arguments);
    }
    qCritical("Name one of: %s", qPrintable(cairn::test::suites().keys().join(' ')));
    return 2;
}
