#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"
#include "tests/ui/window.h"

namespace cairn::test {

class WindowInstalledTest : public Suite {
    Q_OBJECT

    static constexpr int whyColumn = 1;
    static constexpr int usersColumn = 2;

    void buildStack() {
        here->add("lib", "1");
        here->add("tool", "1");
        here->add("app", "1", "dependencies = [('lib', '1')]\nbuilddependencies = [('tool', '1')]");
        VERIFY_SUCCESS(here->run("cairn repo add . --site; cairn build app-1.eb"));
    }

private slots:
    void anUninstallIsPreviewedWithItsDependents() {
        buildStack();
        Window window;
        QCOMPARE(window.rowsOf("Installed", whyColumn),
                 (QStringList{"Wanted", "Dependency", "Unused"}));
        window.clickRow("Installed", "lib/1");
        window.clickButton("Uninstall…");
        VERIFY_HAS(window.textOf("Summary"), "lib/1 is needed by app/1.");
        window.clickButton("Also the dependents");
        QCOMPARE(window.rowsOf("Preview", 2), (QStringList{"It needs lib/1.", "It was named."}));
        VERIFY_HAS(window.textOf("Summary"), "2 installs, ");
        window.clickButton("Uninstall");
        window.clickButton("Uninstall Unused…");
        QCOMPARE(window.rowsOf("Preview"), QStringList{"tool/1"});
        window.clickButton("Uninstall");
        QCOMPARE(window.rowsOf("Installed", whyColumn), QStringList(3, "In the trash"));
    }

    void modulesAreMarkedAndTheMarksTakenBack() {
        buildStack();
        Window window;
        window.clickRow("Installed", "lib/1");
        window.clickButton("Make Default");
        window.clickButton("Deprecate…");
        window.type("Use <b>2</b>.");
        window.press("Return");
        VERIFY_HAS(window.textOf("About the install"), "It is deprecated. Use <b>2</b>.");
        window.clickRow("Installed", "app/1");
        window.press("Ctrl+A");
        window.clickButton("Hide");
        QCOMPARE(window.rowsOf("Installed", usersColumn),
                 (QStringList{"hidden", "default, hidden, deprecated", "hidden"}));
        window.clickButton("Unhide");
        window.clickRow("Installed", "lib/1");
        window.clickButton("Unset Default");
        window.clickButton("Undeprecate");
        QCOMPARE(window.rowsOf("Installed", usersColumn), QStringList(3, ""));
    }

    void aBrokenInstallIsFoundAndRebuiltWithItsDependents() {
        buildStack();
        VERIFY_SUCCESS(here->run("rm -r .xdg/data/cairn/apps/software/lib/1"));
        Window window;
        window.clickButton("Check All…");
        QCOMPARE(window.rowsOf("Preview"), QStringList{"lib/1"});
        window.clickButton("Rebuild These…");
        window.clickButton("Also the dependents");
        QCOMPARE(window.rowsOf("Preview"), (QStringList{"lib/1", "app/1"}));
        window.clickButton("Rebuild");
        window.clickRow("Installed", "lib/1");
        window.clickButton("Check…");
        QCOMPARE(window.textOf("Summary"), "No fault was found in 1 install.");
    }

    void whatIsOutOfDateIsRebuiltAndAnEntryBecomesWanted() {
        buildStack();
        here->add("lib", "1", "modextravars = {'A': 'b'}");
        Window window;
        window.open(here->write("stack.yaml", "easyconfigs: [app-1]").id());
        window.clickButton("Rebuild Out of Date…");
        QCOMPARE(window.rowsOf("Preview", 2).last(), "lib/1 is out of date.");
        window.clickButton("Rebuild");
        QCOMPARE(window.buildText(), "All installed");
        window.open(here->write("tools.yaml", "easyconfigs: [tool-1]").id());
        window.trigger("build");
        QCOMPARE(window.rowsOf("Installed", whyColumn).first(3),
                 (QStringList{"Wanted", "Dependency", "Wanted"}));
    }

    void spacksInstallsAreListedAndRemovedBySpack() {
        writeStandInSpack(*here);
        VERIFY_SUCCESS(here->run(R"sh(cairn host add local spack=$PWD/bin/spack
            package lib 'has_code = False' 'version("1")'
            package app 'has_code = False' 'version("1")' 'depends_on("lib")'
            cairn build app --repo .)sh"));
        Window window;
        const QStringList modules = window.rowsOf("Installed");
        QCOMPARE(modules.size(), 2);
        QCOMPARE(window.rowsOf("Installed", whyColumn), (QStringList{"Wanted", "Dependency"}));
        QCOMPARE(window.rowsOf("Installed", 5), QStringList(2, "Spack"));
        window.clickRow("Installed", modules.first());
        window.clickButton("Verify");
        QCOMPARE(window.textOf("About the install"), "No file has changed since the install.");
        window.clickButton("Uninstall…");
        window.clickButton("Also what only these needed");
        QCOMPARE(window.rowsOf("Preview"), modules);
        VERIFY_HAS(window.textOf("Summary"), "Spack has no trash");
        window.clickButton("Uninstall");
        QCOMPARE(window.rowsOf("Installed"), QStringList());
        VERIFY_HAS(here->read("calls"), "uninstall --yes-to-all /");
    }
};

CAIRN_SUITE(WindowInstalledTest)

} // namespace cairn::test

#include "installed_test.moc"
