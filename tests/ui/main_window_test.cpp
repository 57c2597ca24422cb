#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/builds/log_view.h"
#include "ui/hosts/host_editor.h"
#include "ui/recipe/editor/editor.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>
#include <QTextBlock>

namespace cairn::test {

class MainWindowTest : public Suite {
    Q_OBJECT

    static void typeOver(Window& window, const QString& old, const QString& text) {
        window.go("recipe");
        auto* editor = window.shown<ui::Editor>();
        editor->setTextCursor(editor->document()->find(old));
        window.type(text);
    }

    static QStringList underlinedIn(const ui::Editor* editor) {
        return mapped(editor->extraSelections().mid(1),
                      [](const auto& s) { return s.cursor.selectedText(); });
    }

private slots:
    void editProblemFixBuildAndRun() {
        Window window;
        QCOMPARE(window.nodes().size(), 8);
        QCOMPARE(window.buildText(), "Build 8 of 8");

        window.clickNode("tally");
        window.trigger("editText");
        auto* editor = window.find<ui::Editor>();
        typeOver(window, "'2.0'", "'2.1'");
        window.settle();
        QCOMPARE(
            window.rowsOf("Problems"),
            (QStringList{
                "Recipe",
                "No recipe for wire 2.1 (GCC demo). Nearest: wire 2.0 (GCCcore system-demo)."}));
        QCOMPARE(underlinedIn(editor), QStringList{"('wire', '2.1')"});
        QVERIFY(window.nodes().contains("wire: No recipe"));
        QCOMPARE(window.buildText(), "Cannot build: 1 error");

        window.clickButton("Use wire 2.0 (GCCcore system-demo)");
        QCOMPARE(underlinedIn(editor), QStringList());
        typeOver(window, "moduleclass = 'tools'", "moduleclass = 'data'");
        window.settle();
        window.clickButton("Build 8 of 8");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
        QVERIFY(window.builds.run());
        QCOMPARE(window.buildText(), "All installed");
        QCOMPARE(window.nodes().filter(": Installed").size(), 8);
        window.clickRow("Jobs", "tally/1.0-GCC-demo");
        VERIFY_HAS(window.textOf("Log"), "-lwire -lsymheap");

        const Outcome outcome =
            here->run("echo a b > words; module use .xdg/data/cairn/apps/modules/{data,all}; "
                      "module load tally; tally words");
        QCOMPARE(outcome.text(), "1 lines, 2 words, 4 bytes: words\n");
        QVERIFY(here->has(".xdg/data/cairn/apps/modules/data/tally/1.0-GCC-demo.lua"));
    }

    void theFormAndTheTextAreOneDocument() {
        const QByteArray bytes =
            easyconfig("app", "1", "dependencies = [('wire', '2.0')]  # é\n", "GCC/demo")
                .replace('\n', "\r\n");
        Window window;
        window.open(here->write("app.eb", bytes).id());
        const Document* document = window.workspace.selection();
        auto* editor = window.find<ui::Editor>();

        window.enter("toolchainopts.", "openmp");
        window.clickButton("Remove openmp");
        window.enter("dependencies.", "symheap");
        window.clickButton("Remove wire");
        window.enter("toolchainopts.", "pic");
        typeOver(window, "'1'", "'2'");
        window.settle();
        QCOMPARE(window.find<QLineEdit>("version")->text(), "2");
        QCOMPARE(
            document->bytes(),
            easyconfig("app", "2",
                       "toolchainopts = {'pic': True}\ndependencies = [('symheap', '0.9')]  # é\n",
                       "GCC/demo")
                .replace('\n', "\r\n"));
        QCOMPARE(editor->toPlainText(), document->map().text());
        QCOMPARE(here->read("app.eb"), bytes);

        editor->setFocus();
        for (int step = 0; step < 10; ++step)
            window.press("Ctrl+Z");
        QCOMPARE(document->bytes(), bytes);
        QCOMPARE(window.find<QLineEdit>("version")->text(), "1");
    }

    void recipesAreHighlighted() {
        Window window;
        window.open(here->add("app", "1", "sources = ['%(name)s']").id());
        const auto formats = window.find<ui::Editor>()->document()->lastBlock().layout()->formats();
        const auto* marked = findBy(formats, &QTextLayout::FormatRange::start, 12);
        QVERIFY(marked && marked->length == 8 && marked->format.fontWeight() == QFont::Bold);
    }

    void aRepositoryIsBrowsedAtATagAndCopiedToTheSite() {
        here->write("up/lib-1.eb", easyconfig("lib", "1"));
        VERIFY_SUCCESS(here->run("mkdir ours; cd up; git init -q; git add .; git commit -qm 1; git "
                                 "tag v1; rm lib-1.eb"));
        Window window;
        window.enter("Repository to add", here->path("ours"));
        window.clickButton("The site's own");
        window.enter("Repository to add", here->path("up"));
        window.choose("Branch or tag", "v1");
        QCOMPARE(window.rowsOf("Repositories"),
                 (QStringList{"ours (the site's own)", "site", "up", "demo"}));

        window.enter("Search recipes", "lib test");
        QCOMPARE(window.rowsOf("Software"), QStringList{"lib"});
        QCOMPARE(window.rowsOf("Software", 3), QStringList{"up"});
        window.clickButton("Edit Recipe");
        window.enter("version", "2");
        window.trigger("save");
        QCOMPARE(here->read("ours/l/lib/lib-2.eb"), easyconfig("lib", "2"));
        QCOMPARE(window.rowsOf("Software", 3), QStringList{"ours"});
    }

    void aStackIsFilledSavedAndRemembered() {
        {
            Window window;
            window.trigger("newStack");
            window.enter("Name of the stack", "mine");
            for (const char* name : {"tally", "wire"}) {
                window.enter("Search recipes", name);
                window.trigger("addToStack");
            }
            QCOMPARE(window.nodes().size(), 6);
            window.clickRow("Stack", "tally");
            window.press("Delete");
            window.trigger("saveStack");
            QVERIFY(window.main.close());
        }
        QCOMPARE(here->read(".xdg/data/cairn/recipes/stacks/mine.yaml"),
                 "easyconfigs:\n  - wire-2.0-GCCcore-system-demo.eb\n");
        QCOMPARE(Window().nodes().last(), "wire: To build");
    }

    void theStackFollowsARenamedRecipe() {
        Window window;
        window.clickNode("comm-suite");
        window.clickButton("Edit Recipe");
        window.enter("version", "2027");
        window.trigger("save");
        QCOMPARE(window.rowsOf("Stack", 1), QStringList{"2027"});
        QCOMPARE(window.buildText(), "Build 8 of 8");
    }

    void nothingIsLostWithoutAQuestion() {
        Window window;
        window.main.openFile(here->add("app", "1").id());
        typeOver(window, "A test.", "Mine.");
        window.willAnswer(QMessageBox::RejectRole);
        QVERIFY(!window.main.close());

        here->write("app-1.eb", "a colleague's");
        window.willAnswer(QMessageBox::RejectRole);
        window.trigger("save");
        QCOMPARE(here->read("app-1.eb"), "a colleague's");
        window.willAnswer(QMessageBox::AcceptRole);
        window.trigger("save");
        VERIFY_HAS(here->read("app-1.eb"), "Mine.");
    }

    void aRecipeThatHangsDoesNotHoldUpTheNextKeystroke() {
        Window window;
        window.main.openFile(here->add("app", "1", "while True: pass").id());
        QTest::qWait(200);
        auto* editor = window.find<ui::Editor>();
        editor->setTextCursor(editor->document()->find("True"));
        window.type("False");
        window.trigger("tryRecipe");
        QCOMPARE(window.buildText(), "Build 1 of 1");
    }

    void aBuildShowsItsLogAndCanBeCancelled() {
        Window window;
        window.trigger("host");
        window.enter("Install prefix", here->path("apps"));
        window.tryOut(
            here->add("slow", "1", "postinstallcmds = ['expr 6 \\\\* 7; sleep 600']").id());
        window.find<QAction>("build")->trigger();
        const auto showsOutput = [&] {
            const auto* log = window.main.findChild<ui::LogView*>();
            return log && log->isVisible() &&
                   log->findChild<QPlainTextEdit*>()->toPlainText().contains("\n42\n");
        };
        QTRY_VERIFY_WITH_TIMEOUT(showsOutput(), 60'000);
        QCOMPARE(window.rowsOf("Jobs", 1), QStringList{"Finish"});
        window.trigger("cancel");
        QCOMPARE(window.nodes(), QStringList{"slow: Cancelled"});
        QVERIFY(here->has("apps/.cairn/runs") && !here->has("apps/software/slow/1"));
    }

    void whatIsOutOfDateIsRebuiltAfterAQuestion() {
        Window window;
        window.tryOut(here->add("app", "1").id());
        window.trigger("build");
        typeOver(window, "A test.", "Changed.");
        window.settle();
        QCOMPARE(window.rowsOf("Plan"), QStringList{"Out of date"});
        window.willAnswer(QMessageBox::AcceptRole);
        window.clickButton("Rebuild 1 out of date…");
        VERIFY_HAS(here->read(".xdg/data/cairn/apps/modules/all/app/1.lua"), "Changed.");
    }

    void theGraphZoomsPansAndFollowsTheKeyboard() {
        Window window;
        auto* view = window.find<ui::GraphView>();
        window.clickNode("fastcopy");
        window.press("Down");
        QCOMPARE(window.workspace.selectedNode(), "GCCcore-system-demo");

        const double scale = view->transform().m11();
        window.clickButton("Zoom In");
        QCOMPARE(view->transform().m11(), scale * 1.25);
        const QPoint origin = view->mapFromScene(0, 0);
        QTest::mousePress(view->viewport(), Qt::LeftButton, {}, {5, 5});
        QTest::mouseMove(view->viewport(), {45, 25});
        QTest::mouseRelease(view->viewport(), Qt::LeftButton, {}, {45, 25});
        QCOMPARE(view->mapFromScene(0, 0) - origin, QPoint(40, 20));
    }
};

CAIRN_SUITE(MainWindowTest)

} // namespace cairn::test

#include "main_window_test.moc"
