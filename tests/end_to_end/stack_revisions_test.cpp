#include "core/base/json.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

class StackRevisionsTest : public Suite {
    Q_OBJECT

    /// Upstream's first commit, $OLD, has app and lib, and its branch has only a newer app. Pull
    /// request 7 is open and adds tool. Number 8 has been merged, and its recipe mended since.
    Outcome run(const QString& script) {
        if (!here->has("upstream")) {
            here->write("upstream/a/app-1.eb",
                        easyconfig("app", "1", "dependencies = [('lib', '1')]\n# old\n"));
            here->write("upstream/l/lib-1.eb", easyconfig("lib", "1"));
            here->write("tool.txt", easyconfig("tool", "1", "# first\n"));
            const Outcome made = here->run(R"(cd upstream; git init -q -b develop
                save() { git add -A; git commit -qm "$1"; }
                save Start; git tag old; git rm -qr l; sed -i '/lib\|old/d' a/app-1.eb; save 'Drop lib'
                git checkout -qb open; cp ../tool.txt tool-1.eb; save 'Add tool'
                git checkout -qb merged develop; sed /^name/s/tool/done/ ../tool.txt > done-1.eb; save 'Add done'
                git update-ref refs/pull/7/head open; git update-ref refs/pull/8/head merged
                git checkout -q develop; git merge -q --no-ff -m Merge merged; git branch -qD open merged
                sed -i s/first/mended/ done-1.eb; save Mend
                cd ..; git clone -q --no-local upstream clone; cairn repo add clone)");
            if (made.status != 0)
                return made;
        }
        return here->run(R"(OLD=$(git -C upstream rev-parse old); mkdir -p s
            stack() { printf 'easyconfigs:\n' > s/stack.yaml
                printf '  - %s:\n      options:\n        %s\n' "$@" >> s/stack.yaml; }
            build() { cairn build "$@" --prefix apps; }
            last() { tail -n 1 apps/software/$1/1/easybuild/$1-1.eb; }
        )" + script);
    }

private slots:
    void aCommitGivesTheEntryAndWhatTheRepositoriesLack() {
        const Outcome outcome = run(R"(stack app-1.eb "from-commit: $OLD"
            cairn resolve s/stack.yaml; build s/stack.yaml; last app
            grep -q $OLD apps/.cairn/installs/app-1.json)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "lib/1\napp/1\n# old\n");
    }

    void anOpenPullRequestIsFetchedAndAMergedOneIsAsItIsNow() {
        const Outcome outcome = run(R"(stack tool-1.eb 'from-pr: 7' done-1.eb 'from-pr: 8'
            build s/stack.yaml; last tool; last done
            mv upstream away; cairn resolve s/stack.yaml)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "# first\n# mended\ntool/1\ndone/1\n");
        QCOMPARE(outcome.err.count("Fetching pull/7/head"), 1);
    }

    void aLockPinsThePullRequestsCommit() {
        const Outcome outcome =
            run(R"(stack tool-1.eb 'from-pr: 7'; cairn lock s/stack.yaml > /dev/null
            (cd upstream; git checkout -q pull/7/head; sed -i s/first/second/ tool-1.eb
             git commit -qam Again; git update-ref refs/pull/7/head HEAD; git checkout -q develop)
            cairn repo fetch > /dev/null
            build s/stack.yaml.lock; last tool; build s/stack.yaml --rebuild; last tool)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "# first\n# second\n");
        VERIFY_HAS(outcome.err,
                   "warning: The recipe or a patch of tool/1 is not the one in the lock");
    }

    void aPullRequestIsBrowsedLikeAnyRevision() {
        const Outcome outcome = run("cairn repo browse clone pull/7; cairn resolve tool-1.eb");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out, "clone@pull/7/head");
        VERIFY_HAS(run("cairn repo browse clone pull/9").err, "has the revision pull/9/head");
    }

    void aRevisionThatCannotBeHadIsAnErrorAtItsLine() {
        const Outcome absent = run("stack app-1.eb 'from-pr: 9'; cairn resolve s/stack.yaml");
        QCOMPARE(absent.status, 1);
        VERIFY_HAS(absent.err, "s/stack.yaml:4:18: error: No repository has pull request 9");
        QCOMPARE(absent.out, ""); // The branch's app must not stand in.
        VERIFY_HAS(run("stack app-1.eb 'from-commit: develop'; cairn resolve s/stack.yaml").err,
                   "from-commit takes the id of a commit, and not 'develop'.");
    }

    void theEasyblocksOfACommitOrAPullRequestTravelWithTheJob() {
        makeToolRepositories(*here);
        const Outcome outcome = run(R"(export EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1
            cairn tool add easybuild > /dev/null
            (cd .tools/easyblocks; git checkout -q --detach
             for name in one two; do
                 echo > easybuild/easyblocks/$name.py; git add .; git commit -qm $name; done
             git update-ref refs/pull/3/head HEAD; git checkout -q develop)
            commit=$(git -C .tools/easyblocks rev-parse pull/3/head)
            stack app-1.eb 'include-easyblocks-from-pr: 3' \
                done-1.eb "include-easyblocks-from-commit: $commit"
            build s/stack.yaml; cd apps/software; echo */1/easybuild/*.py
            ! grep -r easyblocks-from ../.cairn/runs/*/jobs/*/build.sh)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "app/1/easybuild/one.py app/1/easybuild/two.py done/1/easybuild/two.py\n");
    }

    void anEntryHasFiltersOfItsOwn() {
        const Outcome outcome = run(R"(git -C upstream show old:a/app-1.eb > s/app-1.eb
            sed s/app/other/ s/app-1.eb > s/other-1.eb
            stack ./app-1.eb 'filter-deps: lib'; cairn resolve s/stack.yaml
            stack ./app-1.eb 'filter-deps: lib' other-1.eb ''; cairn resolve s/stack.yaml > /dev/null)");
        QCOMPARE(outcome.out, "app/1\n");
        VERIFY_HAS(outcome.err, "other-1.eb:7:17: error: No recipe for lib 1.");
        QVERIFY(!outcome.err.contains("app-1.eb:"));
    }
};

CAIRN_SUITE(StackRevisionsTest)

} // namespace cairn::test

#include "stack_revisions_test.moc"
