#include "tests/support/test.h"

namespace cairn::test {

class TreeTest : public Suite {
    Q_OBJECT

    Outcome run(const QString& script) {
        return here->run("cairn host add local prefix=apps >/dev/null\n" + script);
    }

    /// It counts its builds in `count`, and installs `data`.
    void addPackage(const QByteArray& name, const QByteArray& more = {},
                    const QByteArray& version = "1") {
        here->add(name, version,
                  "skipsteps = ['configure']\nbuild_cmd = 'echo built >> " +
                      here->path("count").toUtf8() +
                      "; true'\n"
                      "install_cmd = 'echo data > %(installdir)s/data'\nsanity_check_paths = "
                      "{'files': ['data'], 'dirs': []}\n" +
                      more,
                  "system", "ConfigureMake");
    }

private slots:
    void aWrongSanityPathCostsNoSecondBuild() {
        addPackage("app", "sanity_check_paths['files'] = ['typo']");
        QCOMPARE(run("cairn build app-1.eb").status, 1);
        QVERIFY(!here->has("apps/software/app/1"));
        addPackage("app");
        QCOMPARE(run("cairn build app-1.eb; cat count apps/software/app/1/data").out,
                 "built\ndata\n");
    }

    void aChangeBeforeTheFailureStartsAfresh() {
        addPackage("app", "install_cmd = 'false'");
        QCOMPARE(run("cairn build app-1.eb").status, 1);
        addPackage("app", "buildopts = 'other'");
        QCOMPARE(run("cairn build app-1.eb; cat count").out, "built\nbuilt\n");
    }

    void aFailureShowsItsFirstErrorAndOffersAShell() {
        addPackage(
            "app",
            "build_cmd = 'echo -Werror; echo \"int x = y;\" > a.c; gcc -c a.c; seq 500; false'");
        const Outcome outcome = run("cairn build app-1.eb --json");
        VERIFY_HAS(outcome.json().value("run")["jobs"][0]["cause"].toString(), "a.c:1:9: error:");
        const QString command =
            outcome.err.section("A shell in this build: ", 1).section('\n', 0, 0);
        VERIFY_HAS(run("echo 'echo $CC *.c' | " + command).out, "gcc a.c");
    }

    void eachToolsErrorIsFound_data() {
        QTest::addColumn<QByteArray>("command");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& command, const QString& cause) {
            QTest::newRow(name) << command << cause;
        };
        row("linker", "echo 'int f(); int main() { f(); }' > a.c; gcc a.c", "undefined reference");
        row("library", "gcc -lnosuch", "cannot find -lnosuch");
        row("CMake", "echo 'nosuch()' > a.cmake; cmake -P a.cmake", "CMake Error at a.cmake:1");
        row("configure", "echo configure: error: no MPI", "configure: error: no MPI");
        row("pip", "echo ERROR: No matching distribution", "ERROR: No matching");
    }

    void eachToolsErrorIsFound() {
        QFETCH(QByteArray, command);
        QFETCH(QString, cause);
        addPackage("app",
                   "build_cmd = '''echo checking for error.h; " + command + "; seq 99; false'''");
        const QJsonObject result = run("cairn build app-1.eb --json").json();
        const QJsonValue found = result["run"]["jobs"][0]["cause"];
        VERIFY_HAS(found.toString(), cause);
        QVERIFY2(!found.toString().startsWith('+'), "That is the command, and not what it said.");
    }

    void aFullDiskLosesNothing() {
        addPackage("app");
        const Outcome outcome =
            run(R"(mkdir apps; bwrap --dev-bind / / --size 4000000 --tmpfs $PWD/apps bash -ec '
            cairn build app-1.eb; sed -i s,echo.data,yes, app-1.eb
            cairn build app-1.eb --rebuild || cairn verify; cat apps/software/app/1/data')");
        VERIFY_HAS(outcome.err, "No space left on device");
        QCOMPARE(outcome.out, "data\n");
    }

    void aReadOnlyPrefixIsRefusedUpFront() {
        addPackage("app");
        VERIFY_HAS(run("mkdir apps; bwrap --dev-bind / / --ro-bind $PWD/apps $PWD/apps cairn build "
                       "app-1.eb")
                       .err,
                   "[read-only]");
    }

    void nothingWritesOutsideItsFolder() {
        here->write("out.patch",
                    "--- a/../../x\n+++ b/../../../../../escaped\n@@ -0,0 +1 @@\n+x\n");
        VERIFY_SUCCESS(run(R"(mkdir t; cd t; touch f; ln -s "$OLDPWD" up
            tar -P --transform 's|f|../../../../escaped|' -cf ../dots.tar f; tar --transform 's|^f|up/escaped|' -cf ../link.tar up f)"));
        for (const QByteArray lines :
             {"sources = ['dots.tar']", "sources = ['link.tar']", "patches = [('out.patch', 1)]",
              "patches = [('dots.tar', '../../../../escaped')]"}) {
            addPackage("app", lines);
            QCOMPARE(run("cairn build app-1.eb").status, 1);
            QCOMPARE(run("find . -name escaped -not -path './apps/build/*/work/*'").out, "");
        }
    }

    void aLicensedFileIsAskedForAndChecked() {
        addPackage("app", "sources = ['vendor.sh']\nchecksums = [('size', "
                          "5)]\ndownload_instructions = 'Ask the vendor.'");
        VERIFY_HAS(run("cairn plan app-1.eb").err,
                   "vendor.sh has to be fetched by hand. Ask the vendor.");
        VERIFY_HAS(run("echo other > vendor.sh; cairn plan app-1.eb").err,
                   "has the size 6, and the recipe expects 5");
        VERIFY_SUCCESS(run("echo true > vendor.sh; cairn build app-1.eb"));
    }

    void thePlanSaysWhichDefaultsChange() {
        for (const char* version : {"1", "2", "10"})
            addPackage("app", {}, version);
        VERIFY_HAS(run("cairn build app-2.eb; cairn plan app-10.eb").err,
                   "`module load app` will load 10, and no longer 2.");
        QCOMPARE(run("cairn plan app-1.eb").err, "");
    }

    void verifyFindsChangedAndMissingFiles() {
        addPackage("app");
        const Outcome outcome = run("cairn build app-1.eb; cairn verify; cd apps/software/app/1; "
                                    "echo x > data; rm easybuild/*.eb; cairn verify app/1");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out, "app/1: missing: easybuild/app-1.eb\napp/1: changed: data\n");
    }

    void uninstallMindsDependentsAndCanBeUndone() {
        addPackage("lib");
        here->write("apps/modules/all/theirs/2", "#%Module\nmodule load lib/1\n");
        VERIFY_HAS(run("cairn build lib-1.eb; cairn uninstall lib/1").err,
                   "lib/1 is needed by theirs/2");
        VERIFY_HAS(run("cairn uninstall theirs/2").err, "Cairn has not installed theirs/2");
        VERIFY_SUCCESS(run(
            R"(rm -r apps/modules/all/theirs; cairn uninstall lib/1 --dry-run | grep -q software/lib/1; cairn verify
            cairn uninstall lib/1; test ! -e apps/software/lib/1 -a ! -L apps/modules/base/lib/1.lua
            cairn installed | grep -q 'in the trash'; cairn restore lib/1; cairn verify lib/1
            module use apps/modules/base; module load lib/1)"));
    }

    void uninstallKeepsTheLastVersionThatABareNameLoads() {
        addPackage("lib", {}, "1");
        addPackage("lib", {}, "2");
        here->write("apps/modules/all/theirs/2.lua", "depends_on('lib')\n");
        here->write("apps/modules/all/viewer/1", "#%Module\nmodule-whatis {Can load lib files}\n");
        VERIFY_SUCCESS(run("cairn build lib-1.eb; cairn build lib-2.eb; cairn uninstall lib/1"));
        VERIFY_HAS(run("cairn uninstall lib/2").err, "lib/2 is needed by theirs/2.");
    }

    void uninstallMindsADependentThatIsBeingRebuilt() {
        addPackage("lib");
        addPackage("app", "dependencies = [('lib', '1')]");
        VERIFY_SUCCESS(run("cairn build app-1.eb"));
        addPackage("app", "dependencies = [('lib', '1')]\npostinstallcmds = ['sleep 600']");
        VERIFY_HAS(run("CAIRN_NO_STAGING=1 cairn build app-1.eb --rebuild --detach\n"
                       "await test ! -e apps/modules/all/app/1.lua\n"
                       "cairn uninstall lib/1 || true; cairn cancel last")
                       .err,
                   "lib/1 is needed by app/1.");
    }

    void uninstallStaysInsideTheTree() {
        addPackage("app");
        here->write("precious/1/data", "kept");
        VERIFY_HAS(run("cairn build app-1.eb; rm -r apps/software/app; ln -s $PWD/precious "
                       "apps/software/app; cairn uninstall app/1")
                       .err,
                   "left alone");
        VERIFY_HAS(run("sed -i \"s|/apps/software/app/1|/precious/1|\" "
                       "apps/.cairn/installs/app-1.json; cairn uninstall app/1")
                       .err,
                   "left alone");
        QCOMPARE(here->read("precious/1/data"), "kept");
    }

    void aLockBuildsWhatWasPinnedOrSaysWhatDiffers() {
        here->write("repo/app-1.eb", easyconfig("app", "1", "modextravars = {'A': 'pinned'}\n"));
        here->write("stacks/s.yaml", "easyconfigs: [app-1.eb]\n");
        VERIFY_SUCCESS(run(
            R"(cd repo; git init -q; git add .; git commit -qm 1; cairn lock ../stacks/s.yaml --repo .
            sed -i s/pinned/later/ app-1.eb; git commit -qam 2; git clone -q . ../elsewhere; cp -r . ../plain; rm -rf ../plain/.git)"));
        VERIFY_HAS(run("cairn plan stacks/s.yaml --repo repo").err,
                   "warning: The recipe or a patch of app/1 is not the one in the lock");
        VERIFY_HAS(run("cairn build stacks/s.yaml.lock --repo plain").err,
                   "error: The recipe or a patch of app/1");
        VERIFY_SUCCESS(run(
            R"(cairn build stacks/s.yaml.lock --repo elsewhere; grep -q pinned apps/modules/all/app/1.lua
            cairn installed | grep -q $(git -C repo rev-parse --short HEAD~))"));
    }
};

CAIRN_SUITE(TreeTest)

} // namespace cairn::test

#include "tree_test.moc"
