// keystroke REPOSITORY EASYCONFIG opens a recipe in the real window, breaks a dependency of it with
// one key after another, and prints the seconds until its problems are on show. The last line has
// the most megabytes that the window has had, and those of the Python processes that serve it.

#include "tests/bench/bench.h"
#include "ui/recipe/editor/editor.h"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QFile>
#include <QRegularExpression>
#include <QTest>
#include <QTextStream>

namespace {

QString textOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
}

qint64 kilobytesOf(const QString& path, const QString& field) {
    return textOf(path).section(field, 1).section("kB", 0, 0).toLongLong();
}

/// Pages that they share are counted once.
qint64 kilobytesOfChildren() {
    qint64 sum = 0;
    for (const QString& thread :
         QDir("/proc/self/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QString& child :
             textOf("/proc/self/task/" + thread + "/children").split(' ', Qt::SkipEmptyParts))
            sum += kilobytesOf("/proc/" + child + "/smaps_rollup", "\nPss:");
    }
    return sum;
}

void measure(cairn::test::Window& window, const cairn::test::Scratch& /*scratch*/,
             const QStringList& arguments) {
    window.main.openFile(arguments.value(2));
    window.settle();

    window.workspace.setSubject(window.workspace.selection());
    window.settle();
    auto* editor = window.find<cairn::ui::Editor>();
    editor->find(QRegularExpression("^dependencies"));
    editor->find("', '");
    editor->moveCursor(QTextCursor::Right);
    QEventLoop loop;
    QObject::connect(&window.workspace, &cairn::Workspace::analysed, &loop, &QEventLoop::quit);
    for (char key = 'a'; key <= 'k'; ++key) {
        QElapsedTimer timer;
        timer.start();
        QTest::keyClick(editor, key);
        loop.exec();
        QApplication::processEvents();
        if (window.workspace.resolution().solvable())
            qFatal("The key has broken nothing");
        QTextStream(stdout) << static_cast<double>(timer.nsecsElapsed()) / 1e9 << '\n';
        window.settle();
    }
    QTextStream(stdout) << kilobytesOf("/proc/self/status", "VmHWM:") / 1024 << ' '
                        << kilobytesOfChildren() / 1024 << '\n';
}

} // namespace

int main(int argc, char** argv) {
    return cairn::test::benchmark(argc, argv, measure);
}
