#include "tests/support/test.h"
#include "tests/ui/window.h"

#include <QLineEdit>

namespace cairn::test {

/// What the user has typed into the form counts, with or without Enter.
class UnfinishedEditsTest : public Suite {
    Q_OBJECT

    /// Types a new value over the recipe's buildopts, and leaves the cursor in the field.
    void typeOptions(Window& window) const {
        const QByteArray lines =
            "skipsteps = ['configure', 'install']\n"
            "build_cmd = 'mkdir -p %(installdir)s; echo >%(installdir)s/seen'\n"
            "sanity_check_paths = {'files': ['seen'], 'dirs': []}\n"
            "buildopts = 'old'\n";
        window.tryOut(here->add("app", "1", lines, "system", "ConfigureMake").id());
        window.go("recipe");
        window.fillIn("buildopts", "new");
    }

private slots:
    void buildTakesIt() {
        Window window;
        typeOptions(window);
        window.trigger("build");
        QTRY_VERIFY_WITH_TIMEOUT(window.builds.run() && !window.builds.isRunning(), 60'000);
        VERIFY_HAS(here->read(".xdg/data/cairn/apps/software/app/1/seen"), " new");
    }

    void saveTakesItAndUndoTakesItBack() {
        Window window;
        typeOptions(window);
        window.press("Ctrl+S");
        VERIFY_HAS(here->read("app-1.eb"), "buildopts = 'new'");
        window.press("Ctrl+Z");
        VERIFY_HAS(window.workspace.selection()->bytes(), "buildopts = 'old'");
    }

    void theTextFollowsWithoutEnter() {
        Window window;
        typeOptions(window);
        QTRY_VERIFY_WITH_TIMEOUT(window.textOf("Text of app-1.eb").contains("buildopts = 'new'"),
                                 60'000);
        window.type("er");
        QTRY_VERIFY_WITH_TIMEOUT(window.textOf("Text of app-1.eb").contains("buildopts = 'newer'"),
                                 60'000);
    }

    void quitAsksAboutIt() {
        Window window;
        typeOptions(window);
        window.willAnswer(QMessageBox::AcceptRole);
        window.press("Ctrl+Q");
        QTRY_VERIFY_WITH_TIMEOUT(!window.main.isVisible(), 60'000);
        VERIFY_HAS(here->read("app-1.eb"), "buildopts = 'new'");
    }

    void aSavedPackageStaysInItsStack() {
        Window window;
        window.trigger("spackDemo");
        const QStringList before = window.nodes();
        window.clickNode("comm-samples");
        window.trigger("editText");
        window.press("Ctrl+End");
        window.type("# A note.");
        window.press("Ctrl+S");
        QCOMPARE(window.workspace.subject(), window.workspace.stack());
        QCOMPARE(window.nodes(), before);
        const QString site = ".xdg/data/cairn/recipes/";
        VERIFY_HAS(here->read(site + "repo.yaml"), "namespace: site");
        QVERIFY(findBy(window.workspace.resolution().graph.nodes, &Node::file,
                       RecipeFile::onDisk(here->path(site + "packages/comm-samples/package.py"))));
    }

    void aMissingChecksumHasAButton() {
        here->write("www/a.txt", "abc");
        const QByteArray lines =
            "source_urls = ['file://" + here->path("www").toUtf8() + "']\nsources = ['a.txt']\n";
        Window window;
        window.tryOut(here->add("app", "1", lines, "system", "Binary").id());
        window.go("recipe");
        window.clickButton("Add the checksums…");
        window.clickButton("Apply");
        VERIFY_HAS(window.workspace.selection()->bytes(), "ba7816bf8f01cfea");
    }
};

CAIRN_SUITE(UnfinishedEditsTest)

} // namespace cairn::test

#include "unfinished_edits_test.moc"
