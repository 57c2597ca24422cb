#include "tests/support/test.h"

namespace cairn::test {

class RunsTest : public Suite {
    Q_OBJECT

    /// A package that installs `data` with a shell command, in which $P is its folder and $HERE the
    /// test's.
    void addPackage(const QByteArray& name, const QByteArray& command,
                    const QByteArray& more = {}) {
        here->add(name, "1",
                  "install_cmd = r'''P=%(installdir)s HERE=" + here->path().toUtf8() + "; " +
                      command + "'''\nsanity_check_paths = {'files': ['data'], 'dirs': []}\n" +
                      more,
                  "system", "Binary");
    }

    Outcome run(const QString& script) {
        return here->run(R"(build() { cairn build --prefix apps "$@"; }
        )" + script);
    }

    static QByteArray waitFor(const QByteArray& file) {
        return "for _ in {1..600}; do test -e $HERE/" + file +
               " && break; sleep 0.1; done; test -e $HERE/" + file;
    }

    void installOldAndStallTheNew() {
        addPackage("app", "echo old > $P/data");
        VERIFY_SUCCESS(run("build app-1.eb"));
        addPackage("app", "echo new > $P/data; sleep 600 & echo $! > $HERE/pid; mv $HERE/pid "
                          "$HERE/sleeper; wait");
    }

    /// `beside` is what else the software's folder holds.
    void verifyOldInstall(const QString& beside = {}) {
        QCOMPARE(run("module use apps/modules/all; module load app/1; cat $EBROOTAPP/data; ls -A "
                     "apps/software/app")
                     .out,
                 "old\n" + beside + "1\n");
    }

    static QString killedRebuild() {
        return R"(build app-1.eb --rebuild & await test -e sleeper
            kill -KILL $(grep -o '"process": [0-9]*' apps/.cairn/locks/app-1.lock | cut -d' ' -f2); wait $!)";
    }

    bool sleeperIsGone() { return run("! grep -qv ' Z ' /proc/$(cat sleeper)/stat").status == 0; }

private slots:
    void independentNodesRunTogether() {
        addPackage("a", "touch $HERE/a $P/data; " + waitFor("b"));
        addPackage("b", "touch $HERE/b $P/data; " + waitFor("a"));
        VERIFY_SUCCESS(run("build a-1.eb b-1.eb"));
    }

    void aFailureStopsOnlyItsDependents() {
        addPackage("bad", "touch $P/data; echo the real cause; exit 3");
        addPackage("child", "touch $P/data", "dependencies = [('bad', '1')]");
        addPackage("other", "touch $P/data");
        const Outcome outcome = run("build child-1.eb other-1.eb --json");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "| the real cause");
        VERIFY_HAS(outcome.err, "1 installed, 1 failed, 1 blocked.");
        QCOMPARE(outcome.json()["succeeded"], false);
        QCOMPARE(run("cd apps; ls -d modules/all/*/* software/*/*").out,
                 "modules/all/other/1.lua\nsoftware/other/1\n");
    }

    void aWrongChecksumStopsAllAndIsShown() {
        here->write("tool.txt", "data\n");
        addPackage("app", "touch $HERE/ran", "sources = ['tool.txt']\nchecksums = ['0' * 64]");
        VERIFY_HAS(run("build app-1.eb").err,
                   "6667b2d1aab6a00caa5aee5af8ad9f1465e567abf1c209d15727d57b3e8f6e5f");
        QVERIFY(!here->has("ran") && !here->has("apps/software/app"));
    }

    void aChangedRecipeIsRebuiltOnlyOnRequest() {
        addPackage("app", "echo old > $P/data");
        VERIFY_SUCCESS(run("build app-1.eb"));
        addPackage("app", "echo new > $P/data");
        VERIFY_HAS(run("cairn plan app-1.eb --prefix apps").out.simplified(),
                   "out of date app/1 Its recipe or a patch has changed.");
        QCOMPARE(run("for flag in '' --rebuild; do build app-1.eb $flag; cat "
                     "apps/software/app/1/data; done")
                     .out,
                 "old\nnew\n");
    }

    void aFailedRebuildGivesTheOldInstallBack() {
        addPackage("app", "echo old > $P/data");
        VERIFY_SUCCESS(run("build app-1.eb"));
        addPackage("app", "echo new > $P/data", "sanity_check_commands = ['test -e absent']");
        VERIFY_HAS(run("build app-1.eb --rebuild").err,
                   "The check `test -e absent` ended with exit status 1.");
        verifyOldInstall(".1.kept\n");
        QVERIFY(here->has("apps/modules/base/app/1.lua"));
    }

    void interruptingCancelsTheWholeTree() {
        installOldAndStallTheNew();
        const Outcome outcome = run("cairn build app-1.eb --prefix apps --rebuild & await test -e "
                                    "sleeper; kill -INT $!; wait $!");
        VERIFY_HAS(outcome.err, "1 cancelled.");
        QVERIFY(sleeperIsGone());
        verifyOldInstall();
    }

    void aKilledStageHarmsNothingAndIsCleaned() {
        installOldAndStallTheNew();
        VERIFY_HAS(run(killedRebuild()).err, "It was killed.");
        QTRY_VERIFY(sleeperIsGone());
        verifyOldInstall(".1.stage\n");
        VERIFY_PRINTS(run("cairn clean --older-than 0 --prefix apps >&2; ls apps/software/.locks"),
                      "");
        verifyOldInstall();
    }

    void afterAKillInPlaceTheNextBuildPutsItBack() {
        installOldAndStallTheNew();
        const Outcome killed = run("export CAIRN_NO_STAGING=1; " + killedRebuild());
        VERIFY_HAS(killed.err, "It was killed.");
        QTRY_VERIFY(sleeperIsGone());
        QVERIFY(!here->has("apps/modules/all/app/1.lua"));
        VERIFY_SUCCESS(run("build app-1.eb"));
        verifyOldInstall();
    }

    void aRunOutlivesCairn() {
        addPackage("app", "touch $HERE/started $P/data; " + waitFor("gone"));
        VERIFY_SUCCESS(
            run("cairn build app-1.eb --prefix apps & await test -e started; kill -KILL $!; "
                "touch gone; await test -e apps/modules/all/app/1.lua"));
    }

    void twoRunsBuildNothingTwice() {
        addPackage("app", "echo built >> $HERE/count; touch $P/data; " + waitFor("go"));
        VERIFY_SUCCESS(run(R"(build app-1.eb & first=$!; await test -e count; build app-1.eb &
            await grep -rqs "== waiting" --include=log apps/.cairn/runs
            touch go; wait $first; wait $!)"));
        QCOMPARE(here->read("count"), "built\n");
    }

    void whatCairnDidNotInstallIsLeftAlone() {
        addPackage("app", "touch $P/data");
        here->write("apps/software/app/1/precious", "kept");
        VERIFY_HAS(run("build app-1.eb --rebuild").err, "[occupied]");
        here->write("apps/modules/all/app/1.lua", "");
        VERIFY_HAS(run("build app-1.eb").err, "Nothing to build");
        QCOMPARE(here->read("apps/software/app/1/precious"), "kept");
    }

    void ebsLockIsReportedAndNotBroken() {
        addPackage("app", "touch $P/data");
        const QString lock =
            "apps/software/.locks/" + here->path("apps/software/app/1").replace('/', '_') + ".lock";
        VERIFY_HAS(run("mkdir -p " + lock + "; build app-1.eb").err, "eb holds the lock");
        QVERIFY(here->has(lock));
    }
};

CAIRN_SUITE(RunsTest)

} // namespace cairn::test

#include "runs_test.moc"
