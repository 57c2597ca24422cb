#include "tests/support/generations.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/look.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QTextBlock>

namespace cairn::test {

/// What each mode shows, and what leads from one to another.
class ModesTest : public Suite {
    Q_OBJECT

    RecipeFile addUpstream() const {
        const RecipeFile app = addGenerations(*here);
        here->run("cairn repo add upstream");
        return app;
    }

private slots:
    void theTableIsSortedAndFiltered() {
        for (const auto& [name, version] : {std::pair{"b", "10"}, {"c", "9"}, {"a", "11"}})
            here->add(name, version);
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: [b-10, c-9, gone-1, a-11]").id());
        QCOMPARE(window.rowsOf("Stack").join(' '), "b c gone-1 a");
        QHeaderView* header = window.find<QTableView>("Stack")->horizontalHeader();
        window.click(header->viewport(), QPoint(header->sectionPosition(1) + 20, 8));
        window.settle();
        QCOMPARE(window.rowsOf("Stack").join(' '), "gone-1 c b a");
        window.fillIn("Filter the entries", "GONE");
        window.clickRow("Stack", "gone-1");
        window.press("Delete");
        QCOMPARE(window.workspace.stack()->bytes(), "easyconfigs: [b-10, c-9, a-11]");
        QCOMPARE(window.buildText(), "Build 3 of 3");
    }

    void aHiddenCatalogKeepsNoIndexThatHasBeenReplaced() {
        addUpstream();
        Window window;
        window.go("catalog");
        const QStringList rows = window.rowsOf("Software");
        const std::weak_ptr index = window.workspace.repositories().entries().first().index;
        QVERIFY(!index.expired());
        window.go("stack");
        window.press("F5");
        QVERIFY(index.expired());
        window.go("catalog");
        QCOMPARE(window.rowsOf("Software"), rows);
    }

    void oneNodeIsBuiltAndItsLogShown() {
        Window window;
        window.clickNode("fastcopy");
        window.trigger("buildNode");
        QCOMPARE(window.nodes().filter("Installed").size(), 2);
        window.trigger("showLog");
        QCOMPARE(window.mode(), "Builds");
        VERIFY_HAS(window.textOf("Log"), "fastcopy");
    }

    void browsingLeavesTheStackToBeBuilt() {
        addUpstream();
        Window window;
        window.enter("Search recipes", "zlib");
        QCOMPARE(window.buildText(), "Build 8 of 8");
        VERIFY_HAS(window.textOf("How the software stands"), "is not in the stack");
        window.clickButton("Try It Alone");
        VERIFY_HAS(window.find<QComboBox>("What to build")->currentText(), "Trying zlib-2.9");
        QCOMPARE(window.buildText(), "Build 2 of 2");
        window.clickButton("Back to the Stack");
        QCOMPARE(window.buildText(), "Build 8 of 8");
    }

    void theCatalogIsFilteredAndItsGridPicksARecipe() {
        addUpstream();
        here->run("cairn build GCC-2.eb");
        Window window;
        window.choose("Repository", "upstream");
        window.clickButton("Installed");
        QCOMPARE(window.rowsOf("Software").join(' '), "GCC GCCcore");
        window.clickButton("Installed");
        window.clickRow("Software", "zlib");
        window.clickRow("Versions and toolchains", "GCCcore-1", 1);
        QCOMPARE(window.workspace.selection()->file().name(), "zlib-1.0-GCCcore-1.eb");
    }

    void impactFollowsTheSelection() {
        here->add("lib", "1");
        here->add("tool", "1");
        here->add("app", "1", "dependencies = [('lib', '1')]");
        here->add("other", "1", "dependencies = [('tool', '1')]");
        VERIFY_SUCCESS(here->run("cairn repo add ."));
        Window window;
        window.clickRow("Software", "lib");
        window.clickTab("Needed by");
        QCOMPARE(window.rowsOf("Dependents in the catalog"), QStringList{"app-1.eb"});
        window.clickRow("Software", "tool");
        QCOMPARE(window.rowsOf("Dependents in the catalog"), QStringList{"other-1.eb"});
    }

    void theStacksOwnEcosystemComesFirst() {
        Window window;
        for (const auto& [demo, kind, first] :
             {std::tuple{"spackDemo", "Spack", "wire/package.py"},
              {"demo", "EasyBuild", "wire-2.0-GCCcore-system-demo.eb"}}) {
            window.trigger(demo);
            window.fillIn("Search recipes", "wire");
            QCOMPARE(window.rowsOf("Software", 2).first(), kind);
            window.press("Ctrl+K");
            window.type("wire");
            QCOMPARE(window.rowsOf("Recipes and commands").first(), first);
            window.press("Return");
        }
    }

    void aFieldAndItsLineHighlightEachOther() {
        Window window;
        window.open(here->add("app", "7").id());
        auto* editor = window.find<ui::Editor>();
        window.click(window.shown<QWidget>("version"));
        QCOMPARE(editor->extraSelections().last().cursor.block().text(), "version = '7'");
        window.click(editor->viewport(),
                     editor->cursorRect(editor->document()->find("name")).center());
        const auto marked =
            filtered(window.main.findChildren<ui::OptionField*>(), &ui::OptionField::isMarked);
        QCOMPARE(mapped(marked, [](const auto* field) { return field->option().key; }),
                 QStringList{"name"});
    }

    void anEntryGetsAnOptionAndADependencyComesFromTheHost() {
        here->add("bash", "1");
        here->add("app", "1", "dependencies = [('bash', '1')]");
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs:\n  - app-1.eb # ours\n").id());
        window.clickNode("bash");
        window.clickButton("Use the Host's…");
        window.clickButton("Use It");
        QCOMPARE(window.workspace.stack()->bytes(),
                 "easyconfigs:\n  - app-1.eb: # ours\n      options:\n        filter-deps: bash\n");
        QCOMPARE(window.nodes(), QStringList{"app: To build"});
        window.clickNode("app");
        window.clickButton("Remove filter-deps");
        QCOMPARE(window.workspace.stack()->bytes(), "easyconfigs:\n  - app-1.eb # ours\n");
    }

    void aNoticeMovesNothing() {
        Window window;
        const QWidget* field = window.shown<QWidget>("Name of the repository");
        const QPoint before = field->mapToGlobal(QPoint());
        window.enter("Name of the repository", "demo");
        VERIFY_HAS(window.textOf("Notice"), "There is already a repository named demo.");
        QCOMPARE(field->mapToGlobal(QPoint()), before);
        window.enter("Name of the repository", "ours");
        VERIFY_HAS(here->run("cairn repo list").out, "ours");
    }

    void preferencesAndRecentStacksAreKept() {
        {
            Window window;
            window.open(here->write("stacks/mine.yaml", "easyconfigs:\n").id());
            window.trigger("darkColours");
            window.trigger("preferences");
            window.clickButton("Open the last stack at the start");
            window.clickButton("Close");
            QVERIFY(window.main.close());
        }
        Window window(Window::Start::Welcome);
        QVERIFY(ui::isDark() && !window.workspace.stack());
        QCOMPARE_GT(window.main.palette().color(QPalette::PlaceholderText).lightness(), 128);
        window.choose("What to build", "stacks/mine.yaml");
        QCOMPARE(window.workspace.stack()->file().name(), "mine.yaml");
    }

    void everyFieldFollowsASwitchOfColours() {
        Window window;
        for (const char* mode : {"catalog", "recipe", "changes"})
            window.go(mode);
        window.trigger("darkColours");
        for (const QWidget* widget : window.main.findChildren<QWidget*>()) {
            if (qobject_cast<const QComboBox*>(widget) || qobject_cast<const QLabel*>(widget) ||
                qobject_cast<const QLineEdit*>(widget))
                QVERIFY2(widget->palette().text().color().lightness() > 128,
                         qPrintable(widget->accessibleName()));
        }
    }

    void theManualOpens() {
        Window window;
        window.trigger("manual");
        window.clickRow("Pages of the manual", "Try Cairn");
        VERIFY_HAS(window.textOf("Manual"), "Try the demo");
    }

    void everyModeFitsASmallScreen() {
        Window window;
        for (const char* mode : {"catalog", "recipe", "builds", "hosts", "changes", "stack"}) {
            window.go(mode);
            QCOMPARE(window.main.size(), QSize(1280, 720));
            QCOMPARE_LE(window.main.minimumSizeHint().width(), 1280);
        }
    }
};

CAIRN_SUITE(ModesTest)

} // namespace cairn::test

#include "modes_test.moc"
