#include "tests/support/generations.h"
#include "tests/support/released_files.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"

#include <QApplication>
#include <QDir>
#include <QToolTip>

namespace cairn::test {

class EditorTest : public Suite {
    Q_OBJECT

    RecipeFile prepare() {
        const RecipeFile app = addGenerations(*here);
        here->run("cairn repo add upstream");
        return app;
    }

    static ui::Editor* editorOf(Window& window) {
        return window.find<ui::DocumentTabs>()->currentEditor();
    }

    static ui::Editor* open(Window& window, const RecipeFile& file) {
        window.open(file.id());
        return editorOf(window);
    }

    static void goBefore(ui::Editor* editor, const QString& text) {
        editor->moveTo(editor->toPlainText().indexOf(text));
    }

private slots:
    void aDependencyIsCompletedAsItIsTyped() {
        const RecipeFile app = prepare();
        Window window;
        ui::Editor* editor = open(window, app);
        goBefore(editor, "\n]");
        window.press("Return");
        window.type("('op");
        QCOMPARE(window.rowsOf("Suggestions"), QStringList{"OpenMPI"});
        window.press("Tab");
        QCOMPARE(window.rowsOf("Suggestions"), QStringList{"1"});
        window.press("Return");
        VERIFY_HAS(editor->toPlainText(), "\n    ('OpenMPI', '1'),\n]");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
    }

    void theCursorExplainsFollowsAndFixes() {
        const RecipeFile app = prepare();
        Window window;
        ui::Editor* editor = open(window, app);
        goBefore(editor, "cudaver");
        window.press("F1");
        VERIFY_HAS(QToolTip::text(), "%(cudaver)s: 11.0");
        QToolTip::hideText();

        goBefore(editor, "1.0\"");
        window.type("9");
        window.press("Alt+Return");
        QCOMPARE(window.rowsOf("Suggestions").first(), "Use zlib 1.0 (GCCcore 1)");
        window.press("Return");
        QVERIFY(!editor->source().isModified());

        goBefore(editor, "zlib");
        QTest::mouseClick(editor->viewport(), Qt::LeftButton, Qt::ControlModifier,
                          editor->cursorRect().center());
        window.settle();
        QCOMPARE(editorOf(window)->source().file().name(), "zlib-1.0-GCCcore-1.eb");
    }

    void replacingKeepsEveryOtherByte() {
        const RecipeFile file =
            here->write("a-1.eb", "\xEF\xBB\xBF# für Für\r\n# \xFF für\n# für\r\n");
        QFile::setPermissions(file.id(), QFile::Permissions(0x7750));
        Window window;
        open(window, file);
        window.press("Ctrl+F");
        window.type("R");
        QCOMPARE(window.textOf("Matches"), "4 found");
        window.enter("Replace with", "rr");
        QCOMPARE(editorOf(window)->textCursor().selectionStart(), 9);
        window.trigger("undo");
        window.clickButton("Replace All");
        window.trigger("save");
        QCOMPARE(here->read("a-1.eb"), "\xEF\xBB\xBF# fürr Fürr\r\n# \xFF fürr\n# fürr\r\n");
        QCOMPARE(here->run("stat -c %a a-1.eb").out, "750\n");
    }

    void aFoldOpensForTheCursor() {
        const RecipeFile app = prepare();
        Window window;
        ui::Editor* editor = open(window, app);
        const qsizetype all = editor->linesInView().size();
        goBefore(editor, "zlib");
        window.press("Ctrl+[");
        QCOMPARE(editor->linesInView().size(), all - 3);
        QCOMPARE(editor->textCursor().block().text(), "dependencies = [");
        goBefore(editor, "zlib");
        QCOMPARE(editor->linesInView().size(), all);
        QVERIFY(!editor->source().isModified());
    }

    void aChangeOnDiskIsNoticed() {
        const RecipeFile file = here->add("a", "1");
        Window window;
        ui::Editor* editor = open(window, file);
        QTest::qWait(300);
        here->add("a", "1", "# theirs\n");
        QTRY_VERIFY_WITH_TIMEOUT(editor->toPlainText().contains("theirs"), 60'000);
        window.type("# mine");
        here->add("a", "1", "# again\n");
        QTRY_VERIFY_WITH_TIMEOUT(window.find<QLabel>("About this file")->isVisible(), 60'000);
        VERIFY_HAS(window.textOf("About this file"), "changed on disk");
        VERIFY_HAS(editor->toPlainText(), "# mine");
        window.clickButton("Take the File's Text");
        VERIFY_HAS(editor->toPlainText(), "# again");
        window.trigger("undo");
        VERIFY_HAS(editor->toPlainText(), "# mine");
    }

    void unsavedTextOutlivesTheWindow() {
        const RecipeFile file = here->add("a", "1");
        const auto kept = [] {
            return QDir(stateFolder() + "/unsaved").entryList({"*.json"}).size();
        };
        {
            Window dying;
            open(dying, file);
            dying.type("# mine ");
            QTRY_COMPARE_WITH_TIMEOUT(kept(), 1, 60'000);
            QTest::qWait(400);
            dying.settle();
            QVERIFY(Window().workspace.modifiedDocuments().isEmpty());
        }
        here->add("a", "1", "# theirs\n");
        Window window;
        QCOMPARE(window.workspace.modifiedDocuments().size(), 1);
        QVERIFY(open(window, file)->toPlainText().startsWith("# mine easyblock"));
        QTRY_VERIFY_WITH_TIMEOUT(window.find<QLabel>("About this file")->isVisible(), 60'000);
        VERIFY_HAS(window.textOf("About this file"), "changed on disk");
        window.willAnswer(QMessageBox::DestructiveRole);
        window.main.close();
        QCOMPARE(kept(), 0);
    }

    void theWindowComesBackAsItWasLeft() {
        const RecipeFile app = prepare();
        {
            Window window;
            open(window, here->file("upstream/GCC-1.eb"));
            goBefore(open(window, app), "zlib");
            window.main.close();
        }
        Window window;
        QCOMPARE(window.find<ui::DocumentTabs>()->editors().size(), 2);
        QCOMPARE(window.workspace.selection()->file(), app);
        QCOMPARE(window.mode(), "Recipe");
        VERIFY_HAS(editorOf(window)->textCursor().block().text(), "zlib");
    }

    void theStackComesBackIfTheWindowWasNotClosed() {
        Window().open(here->write("mine.yaml", "easyconfigs: [tally-1.0-GCC-demo]").id());
        QCOMPARE(Window().workspace.stack()->file().name(), "mine.yaml");
    }

    void whatTheFirstReleaseLeftComesBack() {
        VERIFY_SUCCESS(layOutReleasedFiles(*here, 1));
        Window window;
        QCOMPARE(window.workspace.stack()->file().name(), "stack.yaml");
        QVERIFY(editorOf(window)->toPlainText().startsWith("# unsaved easyblock = 'Binary'"));
    }

    void theLocatorReachesRecipesAndCommands() {
        prepare();
        Window window;
        window.press("Ctrl+K");
        window.type("opnmpi gcc-1");
        QCOMPARE(window.rowsOf("Recipes and commands"), QStringList{"OpenMPI-1-GCC-1.eb"});
        window.press("Return");
        window.press("Ctrl+K");
        window.type("edit recipe");
        window.press("Return");
        QCOMPARE(editorOf(window)->source().file().name(), "OpenMPI-1-GCC-1.eb");
        QCOMPARE(QApplication::focusWidget(), editorOf(window));
    }

    void theLocatorTakesTurnsAmongRepositories() {
        prepare();
        here->write("other/zlib-0.1.eb", easyconfig("zlib", "0.1"));
        here->run("cairn repo add other");
        Window window;
        window.press("Ctrl+K");
        window.type("zlib");
        const QStringList rows = window.rowsOf("Recipes and commands");
        QVERIFY(rows.size() > 3);
        QVERIFY(rows.first(2).contains("zlib-0.1.eb"));
        QVERIFY(rows.first(2).contains("zlib-2.9-GCCcore-2.eb"));
    }
};

CAIRN_SUITE(EditorTest)

} // namespace cairn::test

#include "editor_test.moc"
