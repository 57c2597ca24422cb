#include "core/base/json.h"
#include "tests/core/spack/package_suite.h"
#include "tests/support/cluster.h"
#include "tests/support/stand_in_tool.h"

namespace cairn::test {

/// Stacks that Spack installs. tests/support/spack.py stands in for it.
class SpackDelegationTest : public PackageSuite {
    Q_OBJECT

    /// `settings` are lines of the spack.yaml, which is `site/spack.yaml`.
    void addStack(const QByteArray& settings = {}) const {
        const QByteArray installs = "\ndef install(self, spec, prefix):\n    touch(prefix.file)";
        addWithSource("lib", {}, installs);
        addWithSource("tool", {}, installs);
        addWithSource("app", {}, "depends_on('lib')\ndepends_on('tool', type='build')" + installs);
        add("unrelated", "version('1')");
        configure({});
        writeStandInSpack(*here);
        setStack(settings);
    }

    void setStack(const QByteArray& settings) const {
        here->write("site/spack.yaml",
                    "spack:\n  specs: [app]" + ('\n' + settings).replace('\n', "\n  ") + '\n');
    }

    /// In the script, `c` is Cairn with this repository and the prefix `$prefix`, and `host` sets
    /// the host's settings. The stand-in is on PATH after `own`.
    Outcome run(const QString& script) const {
        return here->run(R"(prefix=apps
            c() { cairn "$@" --repo . --packages packages.yaml --sources sources --prefix $prefix; }
            host() { cairn host add local "$@" >/dev/null; }
            own() { PATH=$PWD/bin:$PATH; }
            plan() { c plan "${@:-site/spack.yaml}" | sed -E 's|  +([^/ ]+)/.*| \1|' | sort | paste -sd,; }
        )" + script);
    }

    QString programsIn(const QString& folder) const {
        return here->run("ls " + folder + " | xargs").out.trimmed();
    }

private slots:
    void aTestOfTheHostNamesItsSpack() {
        addStack();
        QCOMPARE(run("cairn host test --json").json().value("findings")["spack"], "none");
        const QJsonValue findings = run("own; cairn host test --json").json().value("findings");
        QVERIFY(findings["spack"].toString().endsWith("spack"));
        QVERIFY(findings["Spack"].toString().startsWith("1."));
    }

    void aViewHandsTheWholeStackToSpack() {
        addStack("view: merged");
        const Outcome planned = run("own; c plan site/spack.yaml --json");
        for (const QJsonValue node : planned.json().value("nodes").toArray()) {
            QCOMPARE(node["builder"], "spack");
            QCOMPARE(node["reason"], "Only Spack can honour view.");
            QCOMPARE(node["tool"]["version"], "1.3.0");
        }
        QVERIFY(!here->has("apps"));

        const Outcome built = run("own; c build site/spack.yaml");
        VERIFY_SUCCESS(built);
        VERIFY_HAS(built.err,
                   "To use it: module use " + here->path("apps/spack-modules/default/tcl"));
        QCOMPARE(programsIn("apps/views/site/default/bin"), "app lib");
        QVERIFY(!here->has("site/merged"));
        VERIFY_SUCCESS(run(R"(cmp apps/spack/*/lib-*/source sources/lib-1.tar.gz
            test -f apps/spack-modules/default/tcl/*/app/1-???????)"));
        QCOMPARE(programsIn("apps/.cairn/environments/site/repos/site/packages"), "app lib tool");
        QCOMPARE(programsIn("apps/.cairn/runs/*/jobs | cut -d- -f1"), "app lib tool views");
        VERIFY_HAS(run("grep -h step apps/.cairn/runs/*/jobs/lib-*/events.jsonl").out,
                   R"("step": "install")");

        QCOMPARE(run("own; plan").out, "installed app,installed lib,installed tool\n");
        VERIFY_HAS(run("own; c build site/spack.yaml").err, "Nothing to build");
    }

    void aStackThatCairnCanHonourStaysWithCairn() {
        addStack("view: false");
        VERIFY_SUCCESS(run("own; c build site/spack.yaml; ls apps/linux-*/app-*/file"));
        QVERIFY(!here->has("calls"));
    }

    void theHostMayAskForSpack_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("reason");
        QTest::newRow("spack") << "spack=spack" << "The host is set to use Spack.";
        QTest::newRow("delegate") << "delegate=true" << "The host delegates every build.";
        QTest::newRow("tests") << "package_tests=root" << "Only Spack can honour package_tests.";
    }

    void theHostMayAskForSpack() {
        QFETCH(QString, setting);
        QFETCH(QString, reason);
        addStack();
        VERIFY_HAS(run("own; host " + setting + "; c plan app").out, reason);
    }

    void withNoSpackCairnBuildsAndNamesWhatItLeavesOut() {
        addStack("view: merged\nconfig:\n  install_tree: {root: /production}");
        const Outcome built = run("host delegate=true; c build site/spack.yaml; ls apps/linux-*");
        VERIFY_SUCCESS(built);
        VERIFY_HAS(built.err, "spack.yaml:3:3: warning: Cairn's own builder leaves out view:");
        VERIFY_HAS(built.err, "Get Spack: cairn tool add spack");
        VERIFY_HAS(built.err, "cairn host add local software_root=/production");
        VERIFY_SUCCESS(
            run("host package_tests=all; refused 'cannot honour package_tests' c plan unrelated"));
        VERIFY_SUCCESS(run("own; host spack=none; refused 'do without Spack' c plan unrelated"));
    }

    void anUnusableSpackIsNamed() {
        addStack("view: true");
        const QString old = "own; export STAND_IN_VERSION=0.23.1; ";
        VERIFY_HAS(run(old + "c plan site/spack.yaml").err,
                   "only Spack honours that setting. The host has Spack 0.23.1.");
        VERIFY_SUCCESS(run(old + "host spack=spack; refused '0.23.1.*old-spack' c build app"));
        VERIFY_SUCCESS(run("refused 'lacks spack' c build app"));
        VERIFY_SUCCESS(run(R"(host spack='echo It is broken >&2; false'
            refused 'It says: It is broken' c build app)"));
        QVERIFY(!here->has("apps"));
    }

    void locationsAreAdoptedOneByOne() {
        addStack("view: merged\nconfig:\n  install_tree: {root: $env/store}\nmodules:\n"
                 "  default:\n    enable: [lmod]\n    roots: {lmod: $env/lmod}");
        const Outcome trial = run("own; c build site/spack.yaml");
        VERIFY_SUCCESS(trial);
        QCOMPARE(programsIn("site"), "spack.yaml");
        VERIFY_SUCCESS(run("ls apps/spack-modules/default/lmod/*/Core/app/1-*.lua"));
        QCOMPARE(trial.err.count("[unadopted-location]"), 3);

        const Outcome adopted = run(R"sh(own; prefix=second
            eval "$(c plan site/spack.yaml 2>&1 | grep -o 'cairn host add .*')"
            cairn build site/spack.yaml --repo . --packages packages.yaml --sources sources
            )sh");
        VERIFY_SUCCESS(adopted);
        QVERIFY(!adopted.err.contains("unadopted"));
        QCOMPARE(programsIn("site"), "lmod merged spack.yaml store");
    }

    void theOwnScopesOfTheHostsSpackDoNotReachProduction() {
        addStack();
        here->write(".spack/user/site.yaml",
                    QByteArray(R"({"mirrors": {"site": {"url": "HERE/pushed",
            "autopush": true}}, "config": {"install_tree": {"root": "HERE/production"}},
            "modules": {"default": {"enable": ["tcl"], "roots": {"tcl": "HERE/tcl"}}}})")
                        .replace("HERE", here->path().toUtf8()));
        const Outcome built = run("own; host spack=spack; c build app");
        VERIFY_SUCCESS(built);
        QCOMPARE(built.err.count("[unadopted-location]"), 3);
        QVERIFY(!here->has("pushed") && !here->has("production") && !here->has("tcl"));
    }

    void aChangedViewRunsOnlyTheLastJob() {
        addStack("view: true");
        VERIFY_SUCCESS(run("own; c build site/spack.yaml"));
        setStack("view:\n  other:\n    root: " + here->path("apps/other").toUtf8());
        VERIFY_HAS(run("own; c plan site/spack.yaml").err, "views and modules");
        VERIFY_SUCCESS(run("own; rm -r apps/.cairn/runs; c build site/spack.yaml"));
        QCOMPARE(programsIn("apps/.cairn/runs/*/jobs"), "views-and-modules");
        QCOMPARE(programsIn("apps/other/bin"), "app lib");
    }

    void aSecondPrefixInstallsFromWhatTheFirstHasPushed() {
        addStack("view: true\nmirrors:\n  ours: {url: cache, signed: false, autopush: true}");
        VERIFY_HAS(run("own; c build site/spack.yaml").err, "cairn host add local push_to+=ours");
        QVERIFY(!here->has("site/cache"));
        VERIFY_SUCCESS(run("own; host push_to=ours; c build site/spack.yaml; rm -r sources"));

        const QString second = "own; host push_to=; prefix=second; mkdir -p sources; ";
        QCOMPARE(run(second + "plan").out, "from cache app,from cache lib,not needed tool\n");
        VERIFY_SUCCESS(run(second + "c build site/spack.yaml"));
        QCOMPARE(programsIn("second/spack/linux-* | cut -d- -f1"), "app lib");

        setStack("view: true\nmirrors:\n  ours: cache");
        QCOMPARE(run(second + "prefix=third; c build site/spack.yaml").status, 1);
        QVERIFY(!here->read("calls").contains("signature") && !here->has("third/views"));
    }

    void passwordsReachOnlyThePrivateFolder() {
        addStack("view: true\nmirrors:\n  ours:\n    url: https://me:hunter22@127.0.0.1:1/m\n"
                 "    binary: false\n    access_pair: {id: me, secret_variable: KEY}");
        VERIFY_SUCCESS(run("own; c build site/spack.yaml"));
        QCOMPARE(run("grep -rl hunter22 apps | xargs stat -c %a | sort -u").out, "600\n");
        VERIFY_SUCCESS(run(R"(grep -q hunter22 apps/.cairn/runs/*/spack/private/mirrors.yaml
            grep -q secret_variable apps/.cairn/environments/site/spack.yaml)"));
    }

    void packageTestsRunForTheNodesThatAreNamed() {
        addStack();
        const QString tested = "c build app >&2; grep -l tested $prefix/spack/*/*/bin/* | wc -l";
        QCOMPARE(run("own; host package_tests=root; " + tested).out, "1\n");
        QCOMPARE(run("own; host package_tests=all; prefix=all; " + tested).out, "3\n");
    }

    void aLockIsBuiltBySpackToo() {
        addStack("view: true");
        VERIFY_SUCCESS(run("own; c lock site/spack.yaml; c build site/spack.yaml.lock"));
        QCOMPARE(programsIn("apps/views/*/default/bin"), "app lib");
    }

    void aRebuildOverwritesOnlyTheTarget() {
        addStack();
        VERIFY_SUCCESS(run(R"(own; host spack=spack; c build app
            for folder in apps/spack/linux-*/*; do touch $folder/mark; done; c build app --rebuild)"));
        QCOMPARE(run("ls apps/spack/*/*/mark | cut -d/ -f4 | cut -d- -f1 | xargs").out,
                 "lib tool\n");
    }

    void cairnsOwnInstallsBecomeAnUpstream() {
        addStack("view: true");
        VERIFY_SUCCESS(run("own; c build lib; c build site/spack.yaml"));
        QCOMPARE(programsIn("apps/spack/linux-* | cut -d- -f1"), "app tool");
        VERIFY_SUCCESS(run("ls apps/linux-*/lib-*/file"));
    }

    void cairnsOwnInstallLeavesSpacksModulesWhenItGoes() {
        addStack("view: true");
        VERIFY_SUCCESS(
            run("own; c build lib; c build site/spack.yaml; ls apps/spack-modules/*/*/*/lib/*"));
        VERIFY_SUCCESS(run(R"sh(own
            for name in app lib; do
                cairn uninstall --prefix apps $(c installed | grep -o ^$name/1-.......)
            done)sh"));
        QCOMPARE(run("ls apps/spack-modules/*/*/*/lib").out, "");
    }

    void spacksOwnStoreGoesToSpack() {
        addStack();
        here->write("apps/.spack-db/index.json",
                    R"({"database": {"version": "8", "installs": {}}})");
        VERIFY_HAS(run("own; c plan app").out, "Only Spack writes to its store.");
        VERIFY_SUCCESS(run("own; c build app; ls apps/linux-*/app-*/bin/app"));
    }

    void spackRemovesWhatItHasInstalled() {
        addStack("view: true");
        const QString remove = R"sh(own
            remove() { cairn uninstall --prefix apps "$(c installed | grep -o "^$1/[^ ]*")"; }
        )sh";
        VERIFY_SUCCESS(run(remove + "c build site/spack.yaml; refused app/1- remove lib"));
        const Outcome removed = run(remove + "remove app");
        VERIFY_SUCCESS(removed);
        QVERIFY(!removed.text().contains("cairn restore"));
        QCOMPARE(programsIn("apps/views/site/default/bin"), "lib");
        QCOMPARE(run("ls apps/spack-modules/*/*/*/app").out, "");
        QCOMPARE(run("own; plan").out, "build app,installed lib,installed tool\n");

        VERIFY_SUCCESS(run(remove + "rm -r apps/.cairn/environments; remove lib"));
        QCOMPARE(run("ls apps/spack-modules/*/*/*/lib").out, "");
        QCOMPARE(programsIn("apps/spack/linux-* | cut -d- -f1"), "tool");
    }

    void aFailureNamesItsPhaseAndStopsWhatNeedsIt() {
        addStack("view: true");
        addWithSource("lib", {}, "def install(self, spec, prefix):\n    raise InstallError('x')");
        const Outcome failed = run("own; c build site/spack.yaml");
        QCOMPARE(failed.status, 1);
        VERIFY_HAS(failed.text(), "Spack ended with exit status 1 in the install step.");
        VERIFY_HAS(failed.text(), "InstallError: No luck");
        QCOMPARE(programsIn("apps/spack/linux-* | cut -d- -f1"), "tool");
        QVERIFY(!here->has("apps/views"));
    }

    void aCancelReachesSpacksWorkers() {
        addStack();
        add("slow", "version('1')\n# sleep");
        VERIFY_SUCCESS(run(R"sh(own; host spack=spack; c build slow --detach
            await sh -c 'grep -q worker apps/.cairn/runs/*/jobs/slow-*/log'
            worker=$(sed -n 's/^worker //p' apps/.cairn/runs/*/jobs/slow-*/log)
            cairn cancel last --prefix apps
            await sh -c "! grep -qs '^State:.[RS]' /proc/$worker/status")sh"));
    }

    void theManagedSpackBuildsOverSshWithSlurmAndNoNetwork() {
        const Cluster cluster;
        addStack("view: true");
        makeSpackRepository(*here);
        VERIFY_SUCCESS(run("refused 'Spack 0.23.1' cairn tool add spack .tools/spack@v0.23.1"));
        VERIFY_HAS(run("cairn tool add spack").out, "1.2.0");
        const Outcome built = run(R"(
            cairn host add far ssh=cluster scheduler=slurm offline=true cores=1 \
                prefix=$CLUSTER/home/apps "set_up=export XDG_CACHE_HOME=$CLUSTER/home/cache"
            cairn build site/spack.yaml --host far --repo . --packages packages.yaml --sources sources)");
        VERIFY_SUCCESS(built);
        VERIFY_HAS(built.err, "Delegating to Spack 1.2.0, which Cairn manages.");
        QCOMPARE(programsIn("$CLUSTER/home/apps/views/site/default/bin"), "app lib");
        QCOMPARE(programsIn("$CLUSTER/home/apps/.cairn/tools/spack-*/lib/spack/spack"),
                 "__init__.py");
        VERIFY_HAS(run("own; c plan site/spack.yaml").err, "Delegating to the host's Spack 1.3.0.");
    }

    void aRunOfTheEarlierSingleJobStillOpens() {
        const QString folder = "apps/.cairn/runs/20260101-000000-000abc/";
        here->write(folder + "plan.json", R"({"format": 1, "scheduler": "make", "jobs": [{"id":
            "spack-install", "module": "spack install", "needs": [], "uses": [], "sbatch": []}]})");
        here->write(folder + "jobs/spack-install/job.json",
                    R"({"format": 1, "kind": "whole stack"})");
        here->write(
            folder + "owner.json",
            readFile(TESTS_FOLDER "/formats/1/apps/.cairn/runs/20261229-034954-293307/owner.json")
                .value());
        here->write(folder + "jobs/spack-install/log", "All is well.\n");
        here->write(folder + "jobs/spack-install/events.jsonl",
                    R"({"event": "installed", "time": 1})"
                    "\n");
        here->write(folder + "events.jsonl", R"({"event": "finished", "time": 2})"
                                             "\n");
        VERIFY_HAS(here->run("cairn runs --prefix apps").out, "1 installed");
        VERIFY_HAS(here->run("cairn log last spack-install --prefix apps").out, "All is well.");
    }
};

CAIRN_SUITE(SpackDelegationTest)

} // namespace cairn::test

#include "spack_delegation_test.moc"
