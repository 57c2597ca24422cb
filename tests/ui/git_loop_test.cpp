#include "core/workspace/state/bisection.h"
#include "core/workspace/state/site_copies.h"
#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/support/upstream.h"
#include "tests/ui/window.h"
#include "ui/recipe/editor/editor.h"

#include <QComboBox>

namespace cairn::test {

class GitLoopWindowTest : public Suite {
    Q_OBJECT

    /// The site has a committed copy of lib, and upstream is a clone that can be fetched.
    void prepare() {
        makeUpstream(*here);
        makeSite(*here);
        VERIFY_SUCCESS(here->run(R"(cairn repo add file://$PWD/upstream.git
            cp -r author/l site; sed -i '1i# Ours.' site/l/lib/lib-1.eb
            cairn repo commit site -m 'Our lib')"));
    }

    /// Pushes what a script does as one commit among others that change nothing.
    void publish(const QString& script, const QString& summary) {
        VERIFY_SUCCESS(here->run(
            "cd author; idle() { for _ in 1 2 3; do git commit -qm Idle --allow-empty; done; }\n"
            "idle; " +
            script + "; git add -A; git commit -qm '" + summary + "'; idle; git push -q"));
    }

    static void willEnter(Window& window, const QString& field, const QString& text) {
        window.inNextDialog([=, &window] { window.enter(field, text); });
    }

    static QString branchIn(Window& window) {
        return window.shown<QComboBox>("Current branch")->currentText();
    }

private slots:
    void theCommitThatBrokeTheStackIsFound() {
        prepare();
        publish("echo '# A note.' >>a/app/app-1.eb", "Comment on app");
        publish("git rm -qr z", "Drop <b>zlib</b>");
        Window window;
        window.open(here->path("x/stack.yaml"));
        window.trigger("fetch");
        QCOMPARE(window.textOf("Offer to find the commit"),
                 "One of the new commits has broken the stack.");
        window.clickButton("Find the Commit");
        VERIFY_HAS(window.textOf("The commit that was found"), "Drop <b>zlib</b>");
        VERIFY_HAS(window.textOf("Diff of the commit"), "--- a/z/zlib/zlib-1.eb");

        window.clickRow("Effect of the fetch", "app 1, another recipe", 1);
        window.clickButton("Find the Commit");
        VERIFY_HAS(window.textOf("The commit that was found"), "changed the recipe of app");
        VERIFY_HAS(window.textOf("Diff of the commit"), "+# A note.");
    }

    void aSearchCanBeCancelled() {
        prepare();
        // The first commit that is tried hangs, so the search is still under way at the click.
        publish("echo 'while True: pass' >>z/zlib/zlib-1.eb", "Hang");
        publish("git rm -qr z", "Drop zlib");
        Window window;
        window.open(here->path("x/stack.yaml"));
        window.trigger("fetch");
        const auto* bisection = window.find<Bisection>();
        connect(
            bisection, &Bisection::progress, this,
            [&] { window.click(window.find<QWidget>("Cancel the search")); },
            Qt::SingleShotConnection);
        window.clickButton("Find the Commit");
        QVERIFY(!bisection->result());
        QVERIFY(!window.find<QWidget>("The commit that was found")->isVisible());
    }

    void switchingKeepsUnsavedTextAndDocumentsFollow() {
        prepare();
        Window window;
        window.open(here->path("x/stack.yaml"));
        window.go("changes");
        willEnter(window, "Name of the New Branch", "topic");
        window.clickButton("New Branch…");
        QCOMPARE(branchIn(window), "topic");
        const QString lib = here->path("site/l/lib/lib-1.eb");
        const QString extra = here->write("site/extra-1.eb", easyconfig("extra", "1")).id();
        VERIFY_SUCCESS(
            here->run("echo '# Topic.' >>site/l/lib/lib-1.eb; cairn repo commit site -m T"));
        window.open(extra);
        window.open(lib);
        window.go("recipe");
        window.click(window.shown<ui::Editor>());
        window.press("Ctrl+End");
        window.type("#");

        window.choose("Current branch", "main");
        VERIFY_HAS(window.textOf("Notice"), "lib-1.eb, which you have edited and not saved");
        QCOMPARE(branchIn(window), "topic");
        QVERIFY(window.workspace.documentOf(lib)->bytes().endsWith("# Topic.\n#"));

        window.workspace.documentOf(lib)->undo();
        window.workspace.stack()->apply({TextEdit::insert(0, "# Unsaved.\n")});
        window.choose("Current branch", "main");
        QCOMPARE(branchIn(window), "main");
        QVERIFY(!window.workspace.documentOf(lib)->bytes().contains("Topic"));
        QVERIFY(!window.workspace.documentOf(extra));
        QVERIFY(window.workspace.stack()->bytes().startsWith("# Unsaved."));
    }

    void theSiteGetsARemoteAndIsPushedOverSsh() {
        prepare();
        const Cluster cluster;
        VERIFY_SUCCESS(here->run(R"(cd "$CLUSTER/home"; git init -q --bare ours.git
            printf '#!/bin/sh\n! test -e closed || { echo Closed today; exit 1; }' >ours.git/hooks/pre-receive
            chmod +x ours.git/hooks/pre-receive; chown -R --reference=. .)"));
        const auto pushed = [&] {
            return here->read("site/.git/refs/heads/main") ==
                   readFile(cluster.path("home/ours.git/refs/heads/main"));
        };
        Window window;
        window.go("changes");
        willEnter(window, "Address of the Remote", "cluster:ours.git");
        window.clickButton("Push");
        QVERIFY(pushed());
        QCOMPARE(window.textOf("Message"), "Pushed main to origin/main.");
        QCOMPARE(window.textOf("What there is to push"), "Nothing to push to cluster:ours.git");

        VERIFY_SUCCESS(here->run(R"(git -C site commit -qm More --allow-empty
            touch "$CLUSTER/home/ours.git/closed")"));
        window.clickButton("Push");
        VERIFY_HAS(window.textOf("Notice"), "Closed today");
        VERIFY_SUCCESS(here->run(R"(rm "$CLUSTER/home/ours.git/closed"
            install /bin/false site/.git/hooks/pre-push)"));
        window.willAnswer(QMessageBox::RejectRole);
        window.clickButton("Push");
        QVERIFY(!pushed());
        window.willAnswer(QMessageBox::DestructiveRole);
        window.clickButton("Push");
        window.settle();
        QVERIFY(pushed());
    }

    void anOutdatedCopyIsMergedThroughTheReview() {
        prepare();
        Window window;
        window.open(here->path("x/stack.yaml"));
        publish("echo \"moduleclass = 'lib'\" >>l/lib/lib-1.eb", "Give lib a class");
        window.trigger("fetch");
        window.trigger("fastForward");
        QCOMPARE(window.rowsOf("Outdated copies"), QStringList{"lib-1.eb"});
        VERIFY_HAS(window.textOf("What upstream has changed"), "+moduleclass");
        window.trigger("show:problems");
        window.clickButton("Merge Upstream's Changes…");
        VERIFY_HAS(window.textOf("Diff"), "+moduleclass");
        window.clickButton("Apply");
        window.trigger("saveAll");
        QCOMPARE(here->read("site/l/lib/lib-1.eb"),
                 "# Ours.\n" + here->read("author/l/lib/lib-1.eb"));
        QVERIFY(window.find<SiteCopies>()->outdated().isEmpty());
    }

    void aConflictIsShownAndTheCopyCanBeKept() {
        prepare();
        publish("sed -i '1i# Theirs.' l/lib/lib-1.eb; echo '#' >>l/lib/lib-1.eb", "Sign lib");
        VERIFY_SUCCESS(here->run("cairn repo fetch --fast-forward"));
        Window window;
        window.open(here->path("x/stack.yaml"));
        QCOMPARE(window.rowsOf("Outdated copies"), QStringList{"lib-1.eb"});
        window.clickButton("Merge…");
        VERIFY_HAS(window.rowsOf("Effects of the change", 1).join('\n'), "have both changed");
        VERIFY_HAS(window.textOf("Diff"), "+<<<<<<< the copy");
        window.clickButton("Discard");
        window.clickButton("Keep the Copy…");
        window.clickButton("Apply");
        window.trigger("saveAll");
        QVERIFY(!here->read("site/l/lib/lib-1.eb").contains("Theirs"));
        QVERIFY(window.find<SiteCopies>()->outdated().isEmpty());
    }
};

CAIRN_SUITE(GitLoopWindowTest)

} // namespace cairn::test

#include "git_loop_test.moc"
