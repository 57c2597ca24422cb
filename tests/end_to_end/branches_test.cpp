#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/support/upstream.h"

namespace cairn::test {

class BranchesTest : public Suite {
    Q_OBJECT

    /// The site's own is a work tree of upstream. Only upstream has the branch `next`, which
    /// changes lib.patch and adds zlib-2.eb.
    void cloneAsSite() {
        makeUpstream(*here);
        VERIFY_SUCCESS(
            here->run("git -C author checkout -qb next; git -C author push -qu origin next"));
        advanceUpstream(*here);
        VERIFY_SUCCESS(here->run(R"(cairn repo remove site; git clone -q upstream.git site
            git -C site config user.name Ada; git -C site config user.email ada@example.org
            cairn repo add --site site; echo 1 >site/note; cairn repo commit site -m Mine)"));
    }

    QString subjectAt(const QString& repository, const QString& branch) const {
        return here
            ->run("git -c safe.directory='*' -C " + repository + " log -1 --format=%s " + branch)
            .out.trimmed();
    }

private slots:
    void switchingKeepsUncommittedWork() {
        cloneAsSite();
        VERIFY_PRINTS(here->run(R"(echo '#' >>site/a/app/app-1.eb; echo new >site/new
            cairn repo branches site; cairn repo switch site next; cat site/l/lib/lib.patch
            cairn repo switch site --create für/1; git -C site status --short; ls site/note || :)"),
                      "* main\n  next\n"
                      "site: next, level with origin/next\n"
                      "second\n"
                      "site: für/1\n"
                      " M a/app/app-1.eb\n?? new\n");
    }

    void workThatIsInTheWayStopsASwitch_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("modified") << "echo mine >l/lib/lib.patch";
        QTest::newRow("deleted") << "rm l/lib/lib.patch";
        QTest::newRow("removed there") << "echo mine >note";
        QTest::newRow("new") << "echo mine >z/zlib/zlib-2.eb";
        QTest::newRow("ignored") << "echo '*2.eb' >.git/info/exclude; echo mine >z/zlib/zlib-2.eb";
        QTest::newRow("only staged")
            << "echo mine >l/lib/lib.patch; git add .; echo first >l/lib/lib.patch";
    }

    void workThatIsInTheWayStopsASwitch() {
        QFETCH(QString, script);
        cloneAsSite();
        VERIFY_SUCCESS(here->run("cd site; " + script + R"sh(
            state() { git branch --show-current; git diff --cached; grep -r . -- *; }
            before=$(state); refused 'overwrite uncommitted work in' cairn repo switch site next
            [[ $(state) == "$before" ]])sh"));
    }

    void aWrongBranchIsExplained() {
        cloneAsSite();
        VERIFY_SUCCESS(here->run(R"(refused 'Did you mean next' cairn repo switch site nxet
            refused 'already a branch next' cairn repo switch site -c next
            refused 'cannot be the name' cairn repo switch site -c 'a b'
            refused 'no work tree' cairn repo switch upstream.git next --repo upstream.git
            git -C site worktree add -q ../elsewhere next
            refused 'another work tree' cairn repo switch site next
            git -C site checkout -q --detach; git -C site commit -q --allow-empty -m Loose
            refused 'on no branch, and would be lost' cairn repo switch site main
            refused 'on no branch' cairn repo push site
            cairn repo switch site -c saved; cairn repo switch site main)"));
    }

    void aNewRepositoryGetsARemoteAndIsPushed() {
        VERIFY_PRINTS(here->run(R"(git init -q --bare far.git; git init -q near
            git -C near config user.name Ada; git -C near config user.email ada@example.org
            r() { cairn repo "$1" near "${@:2}" --repo near; }
            refused 'cairn repo remote' r push; refused 'neither a folder nor a URL' r remote nowhere
            r remote far.git >/dev/null; r switch -c trunk; refused 'Commit first' r push
            echo 1 >near/a; r commit -m One >/dev/null; r push; r push; cairn repo status --repo near)"),
                      "near: no commits yet\n"
                      "Pushed trunk to origin/trunk.\n"
                      "origin/trunk already has every commit of trunk.\n"
                      "near: trunk, level with origin/trunk\n");
        QCOMPARE(subjectAt("far.git", "trunk"), "One");
    }

    void aPushIsNeverForced() {
        cloneAsSite();
        VERIFY_SUCCESS(here->run(R"(git -C author push -q origin next:main
            git -C site config remote.origin.push +main:main
            refused 'never pushes by force' cairn repo push site; cairn repo fetch site
            refused 'origin/main has commits that main lacks' cairn repo push site)"));
        QCOMPARE(subjectAt("upstream.git", "main"), "Mend lib");
    }

    void theHooksOfTheServerDecide() {
        cloneAsSite();
        const Outcome pushed = here->run(R"(cd upstream.git/hooks
            printf '#!/bin/sh\n! grep -q heads/main || { echo main is protected; exit 1; }' >pre-receive
            printf '#!/bin/sh\nsleep 1; echo Ask for a review; echo ran >>../ran' >post-receive
            chmod +x pre-receive post-receive; cd ../..
            refused 'main is protected' cairn repo push site
            refused 'pre-receive hook declined' cairn repo push site; cairn repo status | head -1
            cairn repo switch site -c topic; cairn repo push site; cairn repo push site; cat ran)");
        VERIFY_PRINTS(pushed, "site: main, 1 commit ahead of origin/main\n"
                              "site: topic\n"
                              "Pushed topic to origin/topic.\n"
                              "origin/topic already has every commit of topic.\n"
                              "ran\n");
        VERIFY_HAS(pushed.err, "remote: Ask for a review");
    }

    void aPrePushHookIsNeitherRunNorSkippedUnasked() {
        cloneAsSite();
        VERIFY_SUCCESS(here->run(R"(mkdir site/checks; git -C site config core.hooksPath checks
            printf '#!/bin/sh\ntouch %s/ran' "$PWD" >site/checks/pre-push; chmod -R +x site/checks
            refused 'checks/pre-push.*--no-verify' cairn repo push site
            git -C site config --unset core.hooksPath; mv site/checks/pre-push site/.git/hooks
            refused 'hooks/pre-push' cairn repo push site)"));
        QCOMPARE(subjectAt("upstream.git", "main"), "Give app a class");
        VERIFY_SUCCESS(here->run("cairn repo push site --no-verify"));
        QCOMPARE(subjectAt("upstream.git", "main"), "Mine");
        QVERIFY(!here->has("ran"));
    }

    void gitsSettingsChooseTheDestination() {
        cloneAsSite();
        VERIFY_PRINTS(here->run(R"(git init -q --bare fork.git; git init -q --bare other.git
            set() { git -C site config "$@"; }
            set remote.origin.pushurl ../fork.git; cairn repo push site
            set --add remote.origin.pushurl ../other.git; refused 'several' cairn repo push site
            set --unset-all remote.origin.pushurl
            set url.file://$PWD/other.git.pushInsteadOf "$PWD/upstream.git"; cairn repo push site
            set --remove-section url.file://$PWD/other.git
            git -C site checkout -qb fix; git -C site branch -qu origin/next; cairn repo push site
            git -C site remote add mine ../fork.git; set remote.pushDefault mine; cairn repo push site
            set --unset remote.pushDefault; set push.default upstream
            refused 'origin/next has commits' cairn repo push site
            set push.gpgSign true; refused push.gpgSign cairn repo push site)"),
                      "Pushed main to origin/main.\n"
                      "Pushed main to origin/main.\n"
                      "Pushed fix to origin/fix.\n"
                      "Pushed fix to mine/fix.\n");
        QCOMPARE(subjectAt("fork.git", "main"), "Mine");
        QCOMPARE(subjectAt("other.git", "main"), "Mine");
        QCOMPARE(subjectAt("upstream.git", "main"), "Give app a class");
    }

    void aPushOverHttpsLeaksNoPassword() {
        cloneAsSite();
        const Outcome outcome = withGitServer(*here, R"(
            cairn repo remote site ${url/localhost/ada:secret@localhost}
            PASSWORD=wrong refused 'password were refused' cairn repo push site
            cairn repo push site; cat site/.git/config
            git -C site remote set-url origin ${url/localhost/ada:secret@localhost}
            printf '#!/bin/sh\necho Not with secret; exit 1' >upstream.git/hooks/pre-receive
            chmod +x upstream.git/hooks/pre-receive; cairn repo switch site -c topic
            cairn repo remote site; PASSWORD=wrong cairn repo push site --json || :
            git -C site remote set-url origin https://ada:secret@localhost:$https/none.git
            refused 'Cannot push to https://localhost' cairn repo push site; cairn repo push site || :)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(subjectAt("upstream.git", "main"), "Mine");
        VERIFY_HAS(outcome.err, "Not with ***");
        QVERIFY2(!outcome.text().contains("secret"), qPrintable(outcome.text()));
    }

    void aPushOverSsh() {
        cloneAsSite();
        const Cluster cluster;
        VERIFY_SUCCESS(here->run(R"(far="$CLUSTER/home/our site.git"; git init -q --bare "$far"
            printf '#!/bin/sh\n! grep -q heads/no || { echo Not that one; exit 1; }' >"$far/hooks/pre-receive"
            chmod +x "$far/hooks/pre-receive"; chown -R --reference="$CLUSTER/home" "$CLUSTER/home"
            head -c 3M /dev/urandom >site/large; cairn repo commit site -m Large
            git -C site config remote.origin.pushurl "cluster:our site.git"; cairn repo push site
            cairn repo switch site -c no; refused 'Not that one' cairn repo push site
            git -C site checkout -qB main HEAD~; refused 'never pushes by force' cairn repo push site
            cairn repo remote site cluster:none.git
            refused 'does not appear to be a git repository' cairn repo push site)"));
        QCOMPARE(subjectAt("\"$CLUSTER/home/our site.git\"", "main"), "Large");
    }
};

CAIRN_SUITE(BranchesTest)

} // namespace cairn::test

#include "branches_test.moc"
