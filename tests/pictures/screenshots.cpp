// Takes the pictures of the manual from the real window: screenshots FOLDER

#include "tests/support/scratch.h"
#include "tests/ui/window.h"

#include <QApplication>
#include <QTest>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const cairn::test::Scratch scratch;
    cairn::test::Window window;
    window.clickNode("wire");
    window.workspace.setSubject(window.workspace.selection());
    window.settle();
    window.trigger("build");

    window.workspace.setSubject(window.workspace.stack());
    window.settle();
    window.clickNode("tally");
    window.enter("dependencies.symheap", "1.0");
    window.clickRow("Problems", window.rowsOf("Problems").first());
    window.find<QTabWidget>()->setCurrentIndex(0);
    window.clickRow("Recipes", "1.0 GCC-demo");
    window.clickNode("tally");
    QTest::qWait(100);
    return window.main.grab().save(QApplication::arguments().value(1) + "/window.png") ? 0 : 1;
}
