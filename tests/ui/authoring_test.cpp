#include "tests/support/generations.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>

namespace cairn::test {

class AuthoringWindowTest : public Suite {
    Q_OBJECT

    RecipeFile addRepositories() {
        const RecipeFile app = addGenerations(*here);
        here->run("mkdir site; mv app-* site; cairn repo remove site; cairn repo add site --site; "
                  "cairn repo add upstream");
        return here->file("site/" + app.path);
    }

    static QStringList unsaved(Window& window) {
        return mapped(window.workspace.modifiedDocuments(),
                      [](const Document* d) { return d->file().name(); });
    }

private slots:
    void aChangeOfToolchainIsPreviewedAndUndoneAsOne() {
        const RecipeFile app = addRepositories();
        Window window;
        window.tryOut(app.id());
        window.go("recipe");
        window.choose("toolchain", "gompi/2");
        QCOMPARE(
            window.textOf("Summary of the preview"),
            "Move to gompi/2: 2 files. The result has 8 modules, and no errors in its recipes.");
        VERIFY_HAS(window.textOf("Diff"), "+local_cuda = '12.0'");
        QCOMPARE(unsaved(window), QStringList());

        const QStringList moved{"comm-3-GCCcore-2-CUDA-12.0.eb", "app-1-gompi-2-CUDA-12.0.eb"};
        window.clickButton("Apply");
        QCOMPARE(unsaved(window), moved);
        QCOMPARE(window.workspace.selection()->file().name(), moved.last());
        QCOMPARE(linesAndCodes(window.workspace.resolution().problems), QStringList());
        window.trigger("undo");
        QCOMPARE(unsaved(window), QStringList());
        QCOMPARE(window.workspace.selection()->file(), app);
        window.trigger("redo");
        QCOMPARE(unsaved(window), moved);
        QVERIFY(!here->has("site/a"));
        window.trigger("save");
        QVERIFY(here->has("site/c/comm/" + moved.first()) &&
                here->has("site/a/app/" + moved.last()));
    }

    void theWholeStackMoves() {
        addRepositories();
        const QByteArray before =
            "easyconfigs: [app-1-gompi-1-CUDA-11.0.eb, zlib-1.0-GCCcore-1.eb]\n";
        Window window;
        window.open(here->write("stacks/s.yaml", before).id());
        window.choose("entry.toolchain", "gompi/2");
        window.clickButton("The whole stack");
        QCOMPARE(window.textOf("Builds that it costs"), "It leaves 8 builds on local.");
        QVERIFY(window.rowsOf("Effects of the change", 1).contains("OpenMPI 1 GCC-1 → 2 GCC-2"));
        window.clickButton("Apply");
        QCOMPARE(window.workspace.stack()->bytes(),
                 "easyconfigs: [app-1-gompi-2-CUDA-12.0.eb, zlib-2.0-GCCcore-2.eb]\n");
        QCOMPARE(window.workspace.subject(), window.workspace.stack());
        QCOMPARE(window.workspace.resolution().graph.nodes.size(), 8);
        window.open(here->write("stacks/other.yaml", "easyconfigs: []").id());
        QVERIFY(!window.find<QAction>("undo")->isEnabled());
        window.open(here->file("stacks/s.yaml").id());
        window.go("stack");
        window.press("Ctrl+Z");
        QCOMPARE(window.workspace.stack()->bytes(), before);
        QCOMPARE(unsaved(window), QStringList());

        window.go("stackSettings");
        VERIFY_HAS(window.textOf("Choices for the whole stack"), "Toolchain: gompi/1");
        window.choose("all:toolchain", "gompi/2");
        window.press("Ctrl+Return");
        VERIFY_HAS(window.workspace.stack()->bytes(), "zlib-2.0-GCCcore-2.eb");
        QCOMPARE(window.workspace.selection()->file().name(), "app-1-gompi-2-CUDA-12.0.eb");
    }

    void theToolchainPageDerivesOne() {
        const RecipeFile app = addRepositories();
        Window window;
        window.tryOut(app.id());
        window.go("recipe");
        window.clickTab("Toolchain");
        QCOMPARE(window.rowsOf("Levels of the toolchain").size(), 3);
        QCOMPARE(window.find<QTableView>("Levels of the toolchain")->model()->index(0, 2).data(),
                 "OpenMPI 1");
        window.choose("compiler", "GCC/2");
        window.choose("cuda", "CUDA/12.0");
        window.clickButton("Preview the New Toolchain");
        window.clickButton("Apply");
        QCOMPARE(unsaved(window), QStringList{"gompi-1.1.eb"});
        VERIFY_HAS(window.workspace.selection()->bytes(),
                   "('OpenMPI', '2', '', ('GCC', '2')),\n    ('CUDA', '12.0'),");
    }

    void aNewRecipeIsFilledInThroughTheForm() {
        here->run("mkdir src; printf x > src/tool-2.tar.gz; cairn host add local sources=src");
        Window window;
        window.trigger("newRecipe");
        window.fillIn("Name of the new recipe", "tool");
        window.fillIn("Version of the new recipe", "1");
        window.choose("Start from", "ConfigureMake");
        window.clickButton("Preview");
        window.clickButton("Apply");
        window.enter("version", "2");
        window.enter("configopts", "--fast");
        window.enter("sanity_check_paths.dirs.", "share");
        window.trigger("updateChecksums");
        window.clickButton("Apply");
        window.trigger("save");
        const QString saved = ".xdg/data/cairn/recipes/t/tool/tool-2.eb";
        for (const char* part :
             {"configopts = '--fast'", "'dirs': ['share']", "{'tool-2.tar.gz': '2d711642"})
            VERIFY_HAS(here->read(saved), part);
    }

    void safeFixesAreOneStep() {
        const RecipeFile app = here->add("app", "1", "confgopts = 'a'\nmakeopts = 'b'\n");
        Window window;
        window.tryOut(app.id());
        window.go("recipe");
        window.trigger("applyFixes");
        window.clickButton("Apply");
        QCOMPARE(window.workspace.selection()->bytes(),
                 easyconfig("app", "1", "configopts = 'a'\nbuildopts = 'b'\n"));
        window.trigger("undo");
        QCOMPARE(unsaved(window), QStringList());
    }
};

CAIRN_SUITE(AuthoringWindowTest)

} // namespace cairn::test

#include "authoring_test.moc"
