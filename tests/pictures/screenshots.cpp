// Takes the pictures of the manual from the real window: screenshots FOLDER

#include "tests/support/generations.h"
#include "tests/support/scratch.h"
#include "tests/ui/display.h"
#include "tests/ui/window.h"

#include <QApplication>
#include <QTest>

namespace {

using cairn::test::Scratch;
using cairn::test::Window;

void buildPartOfAStack(Window& window, const Scratch& scratch) {
    scratch.run("cairn host add gpu prefix=$PWD/gpu; cairn build wire-2.0-GCCcore-system-demo.eb; "
                "cairn build tally-1.0-GCC-demo.eb --host gpu");
    window.workspace.repositories()
        .configure([](const cairn::Configuration& now) { return now; })
        .value();
    window.open(scratch
                    .write("production.yaml",
                           "easyconfigs: [tally-1.0-GCC-demo, wire-2.0-GCCcore-system-demo, "
                           "comm-suite-2026-GCC-demo]")
                    .id());
    window.clickButton("Host Columns");
    window.clickMenuItem("gpu");
}

void breakARecipe(Window& window, const Scratch& /*scratch*/) {
    window.clickNode("tally");
    window.clickButton("Edit Recipe");
    window.enter("dependencies.symheap", "1.0");
    window.go("problems");
}

void chooseVariants(Window& window, const Scratch& /*scratch*/) {
    window.trigger("spackDemo");
    window.clickNode("mailbox");
    window.choose("variant.trace", "receives");
}

void changeToolchain(Window& window, const Scratch& scratch) {
    const cairn::RecipeFile app = cairn::test::addGenerations(scratch);
    window.tryOut(app.id());
    window.go("recipe");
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
    const cairn::test::Display display;
    const QApplication application(argc, argv);
    return take("window.png", buildPartOfAStack) && take("recipe.png", breakARecipe) &&
                   take("variants.png", chooseVariants) && take("preview.png", changeToolchain)
               ? 0
               : 1;
}
