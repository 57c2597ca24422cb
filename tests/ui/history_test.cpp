#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QSpinBox>

namespace cairn::test {

class WindowHistoryTest : public Suite {
    Q_OBJECT

    void buildEdition(const QByteArray& word) {
        here->add("lib", "1", "postinstallcmds = ['echo " + word + " >%(installdir)s/data']");
        VERIFY_SUCCESS(here->run("cairn build lib-1.eb --rebuild"));
    }

    QByteArray edition() { return here->read(".xdg/data/cairn/apps/software/lib/1/data"); }

private slots:
    void aRebuildIsRolledBackAfterAPreview() {
        buildEdition("one");
        buildEdition("two");
        Window window;
        QCOMPARE(window.rowsOf("History of the tree", 4),
                 (QStringList{"rebuilt lib/1", "installed lib/1"}));
        QCOMPARE(window.rowsOf("Modules of the entry", 2), QStringList{"lib-1.eb"});
        window.willAnswer(QMessageBox::AcceptRole);
        window.clickButton("Roll Back…");
        QTRY_COMPARE_WITH_TIMEOUT(window.rowsOf("History of the tree", 3),
                                  (QStringList{"possible", "not possible", "possible"}), 60'000);
        QCOMPARE(edition(), "one\n");
    }

    void aRefusalNamesTheLaterInstall() {
        buildEdition("one");
        here->write(".xdg/data/cairn/apps/modules/all/theirs/2.lua", "load('lib/1')\n");
        Window window;
        window.clickRow("History of the tree", "installed lib/1", 4);
        window.clickButton("Roll Back…");
        VERIFY_HAS(window.textOf("About the entry"), "would break theirs/2");
        QCOMPARE(window.rowsOf("History of the tree", 3), QStringList{"not possible"});
    }

    void theTrashIsShownAndCleaned() {
        buildEdition("one");
        buildEdition("two");
        Window window;
        QCOMPARE(window.rowsOf("Space by item", 1), QStringList(3, "keeps it"));
        window.click(window.shown<QSpinBox>("Days to keep"));
        window.press("Ctrl+A");
        window.type("0");
        QCOMPARE(window.rowsOf("Space by item", 1), QStringList(3, "frees it"));
        const auto trash = [&] {
            return here->run("cat .xdg/data/cairn/apps/software/.trash/*/install/data").out;
        };
        window.inNextDialog([&] { window.press("Return"); });
        window.clickButton("Clean…");
        QCOMPARE(trash(), "one\n");

        buildEdition("three"); // The page has not shown what this puts into the trash.
        window.willAnswer(QMessageBox::AcceptRole);
        window.clickButton("Clean…");
        QTRY_COMPARE_WITH_TIMEOUT(trash(), "two\n", 60'000);
        QCOMPARE(edition(), "three\n");
    }
};

CAIRN_SUITE(WindowHistoryTest)

} // namespace cairn::test

#include "history_test.moc"
