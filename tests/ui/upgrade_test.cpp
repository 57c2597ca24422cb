#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace cairn::test {

class UpgradeWindowTest : public Suite {
    Q_OBJECT

    /// The site's app loads lib both directly and through upstream's mid.
    void addRepositories() {
        for (const QByteArray n : {"1", "2"}) {
            here->add("GCCcore", n);
            here->add("lib", n, "sources = [SOURCE_TAR_GZ]\n", "GCCcore/" + n);
            here->add("mid", n, "dependencies = [('lib', '" + n + "')]\n", "GCCcore/" + n);
        }
        here->add("lib", "1.5", {}, "GCCcore/1");
        here->add("tool", "1", "dependencies = [('lib', '1')]\n", "GCCcore/1");
        here->add("app", "1", "dependencies = [('mid', '1'), ('lib', '1')]\n", "GCCcore/1");
        here->write("stacks/s.yaml", "easyconfigs: [app-1-GCCcore-1.eb, tool-1-GCCcore-1.eb]\n");
        here->run("mkdir site upstream src; mv app-* site; mv *.eb upstream; printf x > "
                  "src/lib-9.tar.gz; cairn host add local sources=src; cairn repo remove site; "
                  "cairn repo add site --site; cairn repo add upstream");
    }

    static QStringList unsaved(Window& window) {
        QStringList names = mapped(window.workspace.modifiedDocuments(),
                                   [](const Document* d) { return d->file().name(); });
        names.sort();
        return names;
    }

    static QStringList versionsOfLib(Window& window) {
        const auto isLib = [](const Node& node) { return node.name == u"lib"; };
        return mapped(filtered(window.workspace.resolution().graph.nodes, isLib), &Node::version);
    }

private slots:
    void aNodeIsUpgradedAfterOneReview() {
        addRepositories();
        Window window;
        window.open(here->path("stacks/s.yaml"));
        window.clickNode("lib");
        window.clickButton("Upgrade…");
        VERIFY_HAS(window.textOf("Summary of the preview"), "Upgrade lib to 2: 4 files.");
        QCOMPARE(window.rowsOf("Versions that change", 3), QStringList{"derived, never built"});
        window.choose("Version to move to", "1.5");
        QCOMPARE(window.rowsOf("Versions that change", 3), QStringList{"existing"});
        QVERIFY(window.rowsOf("Effects of the change", 1).contains("tool/1-GCCcore-1"));
        QCOMPARE(window.textOf("Builds that it costs"), "It leaves 5 builds on local.");
        window.clickButton("Apply");
        QCOMPARE(unsaved(window),
                 (QStringList{"app-1-GCCcore-1.eb", "mid-1-GCCcore-1.eb", "tool-1-GCCcore-1.eb"}));
        QCOMPARE(versionsOfLib(window), QStringList{"1.5"});
        window.trigger("undo");
        QCOMPARE(unsaved(window), QStringList());
        QCOMPARE(versionsOfLib(window), QStringList{"1"});
    }

    void savingTheStackSavesItsEditedRecipes() {
        addRepositories();
        Window window;
        window.open(here->path("stacks/s.yaml"));
        window.clickNode("lib");
        window.clickButton("Upgrade…");
        window.choose("Version to move to", "1.5");
        window.clickButton("Apply");
        window.trigger("saveStack");
        QCOMPARE(unsaved(window), QStringList());
        VERIFY_PRINTS(here->run("cairn resolve stacks/s.yaml | grep ^lib"), "lib/1.5-GCCcore-1\n");
    }

    void aVersionInAFormIsCarriedThrough_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("button");
        QTest::newRow("the offer") << "1.5" << "Upgrade Everywhere…";
        QTest::newRow("a conflict") << "1.5" << "Use lib 1.5 everywhere…";
        QTest::newRow("a missing recipe") << "9" << "Use lib 9 everywhere…";
    }

    void aVersionInAFormIsCarriedThrough() {
        QFETCH(QString, version);
        QFETCH(QString, button);
        addRepositories();
        Window window;
        window.open(here->path("stacks/s.yaml"));
        window.clickNode("app");
        window.go("recipe");
        window.enter("dependencies.lib", version);
        QCOMPARE(window.textOf("Offer to upgrade"),
                 "lib has changed from 1 to " + version + " in one place.");
        window.clickButton(button);
        window.clickButton("Apply");
        QCOMPARE(versionsOfLib(window), QStringList{version});
        QVERIFY(window.workspace.resolution().solvable());
        QVERIFY(!window.find<QLabel>("Offer to upgrade")->isVisible());
    }

    void aRecipeWithANewVersionIsRenamed() {
        addRepositories();
        here->run("mv upstream/lib-1-* site");
        Window window;
        window.open(here->path("stacks/s.yaml"));
        window.clickNode("lib");
        window.go("recipe");
        window.enter("version", "9");
        window.clickButton("Use lib 9 everywhere…");
        window.clickButton("Apply");
        QCOMPARE(versionsOfLib(window), QStringList{"9"});
        window.trigger("saveAll");
        VERIFY_HAS(here->read("site/l/lib/lib-9-GCCcore-1.eb"), "{'lib-9.tar.gz': '2d711642");
        VERIFY_HAS(here->read("site/lib-1-GCCcore-1.eb"), "version = '1'");
    }

    void aToolchainMoveTakesChoices() {
        addRepositories();
        Window window;
        window.open(here->path("stacks/s.yaml"));
        window.go("stackSettings");
        window.choose("all:toolchain", "GCCcore/2");
        QCOMPARE(window.rowsOf("Versions that change"),
                 (QStringList{"app", "tool", "GCCcore", "lib", "mid"}));
        window.clickRow("Versions that change", "tool");
        window.clickButton("Leave out");
        window.clickRow("Versions that change", "lib");
        window.choose("Version to move to", "1.5");
        QCOMPARE(window.rowsOf("Versions that change", 3).mid(0, 2),
                 (QStringList{"derived, never built", "left out"}));
        window.clickButton("Apply");
        QCOMPARE(window.workspace.stack()->bytes(),
                 "easyconfigs: [app-1-GCCcore-2.eb, tool-1-GCCcore-1.eb]\n");
        QCOMPARE(versionsOfLib(window), (QStringList{"1.5", "1"}));
        QVERIFY(window.workspace.resolution().solvable());
    }

    void aSpackStackSaysWhatHoldsAPackageBack() {
        here->write("up/repo.yaml", "repo:\n  namespace: up\n");
        here->write("up/packages/lib/package.py", "class Lib(BundlePackage):\n    version('3')\n"
                                                  "    version('2')\n    version('1')\n");
        here->write("up/packages/app/package.py",
                    "class App(BundlePackage):\n    version('1')\n    depends_on('lib@:2')\n");
        here->run("cairn repo add up");
        Window window;
        window.open(here->write("env/spack.yaml", "spack:\n  specs: [app ^lib@1]\n").id());
        window.clickNode("lib");
        window.clickButton("Upgrade…");
        window.choose("Version to move to", "3");
        VERIFY_HAS(window.rowsOf("Effects of the change").first(), "package.py:3");
        window.clickButton("Take the Newest That Works");
        window.clickButton("Apply");
        QCOMPARE(window.workspace.stack()->bytes(), "spack:\n  specs: [app ^lib@2]\n");
    }
};

CAIRN_SUITE(UpgradeWindowTest)

} // namespace cairn::test

#include "upgrade_test.moc"
