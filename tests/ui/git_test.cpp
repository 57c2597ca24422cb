#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/support/upstream.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"

#include <QComboBox>
#include <QLineEdit>

namespace cairn::test {

class GitWindowTest : public Suite {
    Q_OBJECT

    void prepare() {
        makeUpstream(*here);
        makeSite(*here);
        VERIFY_SUCCESS(here->run("cairn repo add file://$PWD/upstream.git"));
    }

    void openStack(Window& window) { window.open(here->path("x/stack.yaml")); }

private slots:
    void aUrlIsClonedAndAnOldTagBrowsed() {
        makeUpstream(*here);
        Window window;
        window.enter("Repository to add", "file://" + here->path("none.git"));
        VERIFY_HAS(window.textOf("Notice"), "Cannot clone");
        window.enter("Repository to add", "file://" + here->path("upstream.git"));
        QVERIFY(window.rowsOf("Repositories", 1).contains("3"));
        window.choose("Branch or tag", "v1");
        QVERIFY(window.rowsOf("Software").contains("old"));
        window.enter("Branch or tag", "v2");
        VERIFY_HAS(window.textOf("Notice"), "Cannot read the revision v2");
        const QString commit = here->run("git -C author rev-parse --short HEAD").out.trimmed();
        window.enter("Branch or tag", commit);
        QVERIFY(!window.rowsOf("Software").contains("old"));
    }

    void theSitesOwnIsClonedOverSsh() {
        makeUpstream(*here);
        const Cluster cluster;
        VERIFY_SUCCESS(here->run(R"(cp -r upstream.git "$CLUSTER/home/ours.git"
            chown -R --reference="$CLUSTER/home" "$CLUSTER/home")"));
        Window window;
        window.fillIn("Repository to add", "x");
        window.clickButton("Add it as the site's own");
        window.enter("Repository to add", "cluster:ours.git");
        QCOMPARE(window.rowsOf("Repositories").first(), "ours (the site's own)");
        QCOMPARE(here->read(".xdg/data/cairn/repositories/ours/l/lib/lib.patch"), "first\n");
        window.trigger("fetch");
        QCOMPARE(window.textOf("Summary of the fetch"), "No branch is behind.");
    }

    void aRecipeIsCopiedEditedAndCommitted() {
        prepare();
        Window window;
        openStack(window);
        window.clickNode("lib");
        window.trigger("editText");
        VERIFY_HAS(window.textOf("About this file"),
                   "This recipe belongs to the upstream repository. Saving copies it to site");
        window.clickButton("Copy It Now");
        QCOMPARE(window.rowsOf("Versions and toolchains"),
                 (QStringList{"system", "system, shadowed by site"}));
        window.go("recipe");
        const auto* editor = window.find<ui::Editor>();
        window.press("Ctrl+End");
        window.type("builddependencies = [('gone', '1')]");
        window.trigger("save");
        window.click(window.shown<QWidget>("changeCount"));
        window.settle();
        QCOMPARE(window.rowsOf("Changed files"), (QStringList{"lib-1.eb", "lib.patch"}));
        VERIFY_HAS(window.rowsOf("Changed files", 2).first(), "1 error: No recipe for gone 1");
        VERIFY_HAS(window.textOf("Uncommitted diff"), "+builddependencies");

        window.enter("Commit message", "Our lib");
        QCOMPARE(here->run("git -C site log -1 --name-only --format='%an: %s'").out.simplified(),
                 "Ada: Our lib l/lib/lib-1.eb l/lib/lib.patch");
        QCOMPARE(window.rowsOf("Changed files"), QStringList());

        window.go("recipe");
        window.type(" # a slip");
        window.trigger("save");
        window.willAnswer(QMessageBox::DestructiveRole);
        window.clickButton("Discard…");
        QVERIFY(!here->read("site/l/lib/lib-1.eb").contains("slip"));
        QVERIFY(!editor->toPlainText().contains("slip"));
    }

    void aPlainSiteFolderIsPutInGit() {
        here->write(".xdg/data/cairn/recipes/a-1.eb", easyconfig("a", "1"));
        Window window;
        window.trigger("startHistory");
        QCOMPARE(window.rowsOf("Changed files"), QStringList{"a-1.eb"});
        QVERIFY(!window.find<QAction>("startHistory")->isVisible());
    }

    void aFetchShowsItsEffectOnTheStack() {
        prepare();
        Window window;
        openStack(window);
        advanceUpstream(*here);
        window.trigger("fetch");
        QCOMPARE(window.textOf("Summary of the fetch"),
                 "upstream: main, 1 commit behind origin/main.");
        QCOMPARE(window.rowsOf("Effect of the fetch").join(", "),
                 "Changed, Newer version, To build again, To build again");
        QCOMPARE(window.rowsOf("Effect of the fetch", 1).join("; "),
                 "lib 1, another recipe; zlib 2; lib/1; app/1");
        window.clickButton("Show in the Graph");
        QCOMPARE(window.nodes(), (QStringList{"lib: Changed", "app: The same"}));
        QVERIFY(window.rowsOf("Repositories", 1).contains("3"));
        window.trigger("fastForward");
        QVERIFY(window.rowsOf("Repositories", 1).contains("4"));
        window.trigger("upstream@v1");
        QCOMPARE(window.nodes(), (QStringList{"lib: Changed", "app: Changed"}));
    }

    void theHistoryComparesAnyTwo() {
        prepare();
        advanceUpstream(*here);
        VERIFY_SUCCESS(here->run("cairn repo fetch --fast-forward"));
        Window window;
        openStack(window);
        window.clickNode("app");
        QCOMPARE(window.rowsOf("History", 2),
                 (QStringList{"Give app a class", "Start <b>here</b>"}));
        VERIFY_HAS(window.textOf("Diff of the history"), "\n+moduleclass");
        window.clickRow("History", window.rowsOf("History").last());
        VERIFY_HAS(window.textOf("Diff of the history"), "--- /dev/null");
        window.choose("What to compare", "Branches and tags");
        window.find<QAbstractItemView>("History")->selectAll();
        window.settle();
        VERIFY_HAS(window.textOf("Diff of the history"), "--- app-1.eb@v1\n+++ app-1.eb@main");
        window.clickNode("zlib");
        window.choose("What to compare", "Other versions");
        VERIFY_HAS(window.textOf("Diff of the history"), "-version = '2'\n+version = '1'");
    }

    void aMissingDependencyIsRestoredFromATag() {
        prepare();
        Window window;
        window.tryOut(
            here->write("x/new-1.eb", easyconfig("new", "1", "dependencies = [('old', '1')]"))
                .id());
        QCOMPARE(window.textOf("Found in the tags"), "old-1.eb can be restored from v1.");
        window.clickButton("Restore to site");
        QVERIFY(window.workspace.resolution().solvable());
        QCOMPARE(window.rowsOf("Changed files"), (QStringList{"old-1.eb", "old.patch"}));
    }
};

CAIRN_SUITE(GitWindowTest)

} // namespace cairn::test

#include "git_test.moc"
