#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"
#include "ui/builds/log_view.h"
#include "ui/hosts/ssh_question.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTextBlock>
#include <QTimer>

namespace cairn::test {

class WindowHostsTest : public Suite {
    Q_OBJECT

    static QString markedLine(Window& window) {
        return window.shown<QPlainTextEdit>("Log")
            ->extraSelections()
            .value(0)
            .cursor.block()
            .text();
    }

private slots:
    void aHostIsAddedAndItsRunIsFoundAgain() {
        const Cluster cluster;
        {
            Window window;
            window.trigger("addHost");
            window.fillIn("SSH destination", "cluster");
            window.fillIn("Scheduler", "slurm");
            window.press("Escape");
            window.clickButton("Test");
            VERIFY_HAS(window.textOf("Report"), "Module tool: Lmod");
            window.enter("Install prefix", "~/apps");
            QCOMPARE(window.buildText(), "Build 8 of 8");
            window.find<QAction>("build")->trigger();
            QTRY_VERIFY_WITH_TIMEOUT(window.builds.run(), 60'000);
            QVERIFY(window.main.close());
        }
        Window window;
        QCOMPARE(window.builds.host().name(), "cluster");
        QCOMPARE(window.buildText(), "All installed");
        window.clickRow("Jobs", "wire/2.0-GCCcore-system-demo");
        VERIFY_HAS(window.textOf("Log"), "checking for fastcopy... yes");
        VERIFY_SUCCESS(here->run("$CLUSTER/home/apps/software/comm-samples/*/bin/pingpong"));
    }

    void settingsAreKeptWhenAnotherHostIsChosen() {
        VERIFY_SUCCESS(here->run("cairn host add other prefix=$PWD/other"));
        Window window;
        window.trigger("host");
        window.fillIn("Cores for a package", "3");
        window.clickRow("Hosts", "other");
        window.clickRow("Hosts", "local");
        QCOMPARE(window.shown<QLineEdit>("Cores for a package")->text(), "3");
        VERIFY_HAS(here->read(".xdg/config/cairn/config.yaml"), "cores: 3");
    }

    void aSettingFromATerminalIsShownAndKept() {
        VERIFY_SUCCESS(here->run("cairn host add local cores=2"));
        Window window;
        window.trigger("host");
        VERIFY_SUCCESS(here->run("cairn host add local cores=5"));
        QTRY_COMPARE(window.find<QLineEdit>("Cores for a package")->text(), "5");

        // The window gets no turn between the terminal's change and its own.
        window.find<QLineEdit>("Cores for a package")->setText("3");
        const auto addFolder = [](const Configuration& now) {
            HostSettings host = now.localHost();
            host.tree.sourceFolders = {"/from/a/terminal"};
            return now.withHost(host);
        };
        QVERIFY(Configuration::update(addFolder));
        window.workspace.afterEdits([] {});
        const HostSettings stored = Configuration::load()->localHost();
        QCOMPARE(stored.scheduler.cores, 3);
        QCOMPARE(stored.tree.sourceFolders, QStringList{"/from/a/terminal"});
    }

    void whatATerminalDoesToTheTreeIsTakenUp() {
        const RecipeFile recipe = here->add("app", "1");
        Window window;
        window.tryOut(recipe.id());
        VERIFY_SUCCESS(here->run("cairn build " + recipe.id()));
        emit qGuiApp->applicationStateChanged(Qt::ApplicationActive);
        window.settle();
        QCOMPARE(window.builds.runs().size(), 1);
        QCOMPARE(window.buildText(), "All installed");

        QCOMPARE(window.rowsOf("History of the tree").size(), 1);
        VERIFY_SUCCESS(here->run("cairn rollback"));
        window.press("F5");
        QCOMPARE(window.rowsOf("History of the tree").size(), 2);
        QCOMPARE(window.buildText(), "Build 1 of 1");
    }

    void aLongLogOpensAtItsFirstErrorAndIsSearched() {
        Window window;
        window.tryOut(here->add("app", "1",
                                "postinstallcmds = ['seq 900000; printf \"a.c: %s: "
                                "no\\\\n\" error; seq -f x%g 900000; false']")
                          .id());
        window.trigger("build");
        QCOMPARE(markedLine(window), "a.c: error: no");
        window.enter("Find in the log", "X876543");
        QCOMPARE(markedLine(window), "x876543");
        QCOMPARE_LT(window.find<ui::LogView>()->log().excerpt().bytes.size(), 1 << 20);
        window.clickButton("Copy Shell Command");
        VERIFY_HAS(QApplication::clipboard()->text(), "job.sh shell app-1");
    }

    void anInstallIsVerifiedRemovedAndRestored() {
        Window window;
        window.tryOut(here->add("app", "1").id());
        window.trigger("build");
        here->write(".xdg/data/cairn/apps/software/app/1/easybuild/app-1.eb", "changed");
        window.clickRow("Installed", "app/1");
        window.clickButton("Verify");
        QCOMPARE(window.textOf("About the install"), "app/1: Changed: easybuild/app-1.eb.");
        window.clickButton("Uninstall…");
        window.clickButton("Uninstall");
        QTRY_COMPARE(window.buildText(), "Build 1 of 1");
        window.settle();
        window.clickRow("Installed", "app/1");
        window.clickButton("Restore");
        QCOMPARE(window.buildText(), "All installed");
    }

    void manyInstallsAreSearchedAndRemovedTogether() {
        here->add("lib", "1");
        here->add("libx", "1", "dependencies = [('lib', '1')]");
        here->add("other", "1");
        VERIFY_SUCCESS(here->run("cairn build libx-1.eb other-1.eb"));
        Window window;
        window.choose("Which modules", "Needed by nothing");
        QCOMPARE(window.rowsOf("Installed"), (QStringList{"libx/1", "other/1"}));
        window.clickRow("Installed", "libx/1");
        VERIFY_HAS(window.textOf("Module file"),
                   here->run("cairn module show libx/1").out.trimmed());
        VERIFY_HAS(window.textOf("Module file"), "lib/1");

        window.choose("Which modules", "Everything");
        window.fillIn("Search the modules", "LIB");
        window.clickRow("Installed", "lib/1");
        window.press("Ctrl+A");
        window.clickButton("Uninstall…");
        window.clickButton("Uninstall");
        QTRY_COMPARE_WITH_TIMEOUT(window.rowsOf("Installed", 1), QStringList(2, "In the trash"),
                                  60'000);
        QVERIFY(here->has(".xdg/data/cairn/apps/modules/all/other/1.lua"));
    }

    void aBuildThatCannotStartIsAProblem() {
        const QByteArray source = "sources = ['gone.bin']\nsource_urls = ['file:///nowhere']";
        here->add("app", "1", source, "system", "Binary");
        VERIFY_SUCCESS(here->run("cairn host add local offline=true"));
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: [app-1]").id());
        window.clickButton("Build 1 of 1");
        VERIFY_HAS(window.rowsOf("Problems").join('\n'), "gone.bin");
        window.clickRow("Stack", "app");
        window.press("Delete");
        QCOMPARE(window.rowsOf("Problems"), QStringList());
    }

    void aLicensedFileIsProvidedAndTheStackLocked() {
        here->add("app", "1",
                  "sources = ['vendor.bin']\nchecksums = [('size', 4)]\nsanity_check_paths = "
                  "{'files': sources, 'dirs': []}",
                  "system", "Binary");
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: [app-1]").id());
        for (const char* content : {"wrong", "good"}) {
            QCOMPARE(window.buildText(), "Cannot build: 1 error");
            window.builds.provide("vendor.bin", here->write("download", content).id());
            window.settle();
        }
        window.trigger("writeLock");
        window.trigger("buildFromLock");
        QCOMPARE(window.buildText(), "All installed");
    }

    void sshsQuestionsAreAskedInADialog() {
        const auto answer = [](const QString& question, const QString& typed) {
            QTimer::singleShot(0, [typed] {
                QWidget* dialog = QApplication::activeModalWidget();
                QTest::keyClicks(dialog->findChild<QLineEdit*>(), typed);
                QTest::keyClick(dialog, Qt::Key_Return);
            });
            return ui::askForSsh("cluster", question);
        };
        QCOMPARE(answer("Password:", "secret"), "secret");
        QCOMPARE(answer("Continue connecting (yes/no/[fingerprint])?", {}), std::nullopt);
    }
};

CAIRN_SUITE(WindowHostsTest)

} // namespace cairn::test

#include "hosts_test.moc"
