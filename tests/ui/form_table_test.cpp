#include "core/base/text.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"
#include "ui/shared/form/choice_box.h"
#include "ui/shared/form/explained_item.h"

#include <QCompleter>
#include <QLineEdit>
#include <QTableView>

namespace cairn::test {

/// The tables of a form, and the fields for any other parameter.
class FormTableTest : public Suite {
    Q_OBJECT

    /// Extension N is on line N + 9.
    void openBundle(Window& window, int extensions) const {
        QByteArray lines = "configopts = '--a '\nconfigopts += '--b'\nexts_list = [\n";
        for (int i = 1; i <= extensions; ++i)
            lines += compose("    ('ext%1', '1.0'),\n", i).toUtf8();
        window.tryOut(here->add("app", "1", lines + "]\n", "system", "PythonBundle").id());
        window.go("recipe");
    }

    static QByteArray textIn(const Window& window) { return window.workspace.selection()->bytes(); }

private slots:
    void theKeyboardFindsAndEditsOneOfAThousandRows() {
        Window window;
        openBundle(window, 1000);
        const QByteArray before = textIn(window);
        window.enter("Extensions: filter", "ext777");
        QCOMPARE(window.rowsOf("Extensions"), {"ext777"});
        window.press("Right");
        window.type("2.5");
        QTRY_VERIFY_WITH_TIMEOUT(textIn(window).contains("('ext777', '2.5')"), 60'000);
        window.settle();
        window.type("b");
        window.press("Return");
        QCOMPARE(textIn(window), QByteArray(before).replace("777', '1.0'", "777', '2.5b'"));
        window.press("Delete");
        QCOMPARE(textIn(window), QByteArray(before).replace("    ('ext777', '1.0'),\n", ""));
        window.press("Ctrl+Z");
        QCOMPARE(window.rowsOf("Extensions", 1), {"2.5b"});
    }

    void aBadValueStaysAtItsCell() {
        Window window;
        openBundle(window, 3);
        const QByteArray before = textIn(window);
        window.clickRow("Extensions", "ext2");
        window.press("End");
        window.type("nonsense");
        window.press("Return");
        VERIFY_HAS(window.textOf("Extensions: why the value was not written"), "64 hexadecimal");
        QCOMPARE(window.rowsOf("Extensions", 2), (QStringList{"", "nonsense", ""}));
        QCOMPARE(textIn(window), before);
        window.type(QString(64, 'a'));
        window.press("Return");
        VERIFY_HAS(textIn(window), "[{'ext2-1.0.tar.gz': 'aaaa");
        QVERIFY(window.find<QWidget>("Extensions: why the value was not written")->isHidden());
    }

    void escapeTakesBackWhatWasTyped() {
        Window window;
        openBundle(window, 3);
        const QByteArray before = textIn(window);
        window.clickRow("Extensions", "ext2");
        window.type("other");
        QTRY_VERIFY_WITH_TIMEOUT(textIn(window).contains("'other'"), 60'000);
        window.press("Escape");
        QCOMPARE(textIn(window), before);
    }

    void saveTakesTheCellThatIsBeingTyped() {
        Window window;
        openBundle(window, 3);
        window.clickRow("Extensions", "ext3");
        window.type("last");
        window.press("Ctrl+S");
        VERIFY_HAS(here->read("app-1.eb"), "('last', '1.0')");
    }

    void aNewRowIsSelectedAndTakesOptions() {
        Window window;
        openBundle(window, 3);
        window.enter("exts_list.", "new 2");
        window.enter("Add an option to the selected row", "source_tmpl");
        window.enter("exts_list.4.source_tmpl", "new.zip");
        VERIFY_HAS(textIn(window),
                   "    ('new', '2', {\n        'source_tmpl': 'new.zip',\n    }),");
    }

    void aRowAndItsLinesHighlightEachOther() {
        Window window;
        openBundle(window, 200);
        window.shown<QTableView>("Extensions");
        window.clickRow("Extensions", "ext150");
        auto* editor = window.find<ui::Editor>();
        QCOMPARE(editor->cursorForPosition({0, 5}).blockNumber() + 1, 157);
        window.click(editor->viewport(), QPoint(60, 5));
        window.settle();
        QCOMPARE(window.find<QTableView>("Extensions")->currentIndex().data().toString(), "ext148");
    }

    void aParameterIsFoundByItsHelp() {
        Window window;
        openBundle(window, 0);
        window.fillIn("parameters.", "steps to leave out");
        QCOMPARE(window.find<QLineEdit>("parameters.")->completer()->completionCount(), 1);
        window.press("Down");
        window.press("Return");
        window.settle();
        window.press("Ctrl+A");
        window.type("['test']");
        window.press("Tab");
        VERIFY_HAS(textIn(window), "\nskipsteps = ['test']\n");
    }

    void aPieceOfTextKeepsItsBlank() {
        Window window;
        openBundle(window, 0);
        window.enter("configopts.1", "--c ");
        VERIFY_HAS(textIn(window), "configopts = '--c '\nconfigopts += '--b'\n");
    }

    void aCellStaysOpenWhileOtherGroupsChange() {
        Window window;
        openBundle(window, 3);
        window.clickRow("Extensions", "ext2");
        window.type("ab");
        window.workspace.setOption(window.workspace.selection(), "modextravars.A_LONG_NAME", "x");
        window.settle();
        QCOMPARE(window.find<QLineEdit>("modextravars.A_LONG_NAME")->text(), "x");
        window.type("cd");
        window.press("Return");
        VERIFY_HAS(textIn(window), "('abcd', '1.0')");
    }

    void aPriceDoesNotDisturbTyping() {
        ui::ChoiceBox box(Option::Kind::Choice);
        Option option{.value = "1", .choices = {{"1", "1"}, {"2", "2"}}};
        box.display(option);
        QTest::keyClicks(box.lineEdit(), "x");
        const QString typed = box.currentText();
        option.choices[0].builds = 0;
        option.choices[1].builds = 3;
        box.showPrices(option.choices);
        QCOMPARE(box.currentText(), typed);
        QCOMPARE(box.itemData(1, ui::ExplainedItem::priceRole), "3 builds");
    }
};

CAIRN_SUITE(FormTableTest)

} // namespace cairn::test

#include "form_table_test.moc"
