// Takes the pictures of the manual from the real window: screenshots FOLDER

#include "tests/support/generations.h"
#include "tests/support/scratch.h"
#include "tests/ui/window.h"

#include <QApplication>
#include <QTest>

namespace {

using cairn::test::Scratch;
using cairn::test::Window;

void breakARecipe(Window& window, const Scratch& /*scratch*/) {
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
}

void chooseVariants(Window& window, const Scratch& /*scratch*/) {
    window.trigger("spackDemo");
    window.clickNode("mailbox");
    window.choose("variant.trace", "receives");
}

void changeToolchain(Window& window, const Scratch& scratch) {
    const cairn::RecipeFile app = cairn::test::addGenerations(scratch);
    window.main.openFile(app.id());
    window.settle();
    window.choose("toolchain", "gompi/2");
}

bool take(const QString& name, void (*arrange)(Window&, const Scratch&)) {
    const Scratch scratch;
    Window window;
    arrange(window, scratch);
    QTest::qWait(100);
    return window.main.grab().save(QApplication::arguments().value(1) + '/' + name);
}

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return take("window.png", breakARecipe) && take("variants.png", chooseVariants) &&
                   take("preview.png", changeToolchain)
               ? 0
               : 1;
}
