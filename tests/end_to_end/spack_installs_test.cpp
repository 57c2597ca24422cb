#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// What becomes of a Spack stack's installs.
class SpackInstallsTest : public PackageSuite {
    Q_OBJECT

    void addStack() const {
        const QByteArray installs = "\ndef install(self, spec, prefix):\n    touch(prefix.file)";
        addWithSource("lib", {}, "variant('fast', default=False)" + installs);
        addWithSource("side", {}, installs);
        addWithSource("app", {}, "depends_on('lib')\ndepends_on('side')" + installs);
    }

    QString names() const {
        return here->run("ls apps/linux-* | cut -d- -f1 | xargs").out.trimmed();
    }

private slots:
    void aVariantRebuildsItsNodeAndItsDependents() {
        addStack();
        VERIFY_SUCCESS(cairn("build app"));
        const QString plan = cairn("plan 'app ^lib+fast'").out;
        VERIFY_HAS(plan, ", it has +fast.");
        VERIFY_HAS(plan, ", it is built with lib/1-");
        VERIFY_SUCCESS(cairn("build 'app ^lib+fast'"));
        QCOMPARE(names(), "app app lib lib side");
    }

    void aCommentChangesNoHash() {
        addStack();
        const QString before = cairn("resolve app").out;
        const QString path = "packages/lib/package.py";
        const QByteArray text = "# Ours.\n" + here->read(path);
        for (const char* lineEnd : {"\r\n", "\r", " \t\n"}) {
            here->write(path, QByteArray(text).replace("\n", lineEnd));
            QCOMPARE(cairn("resolve app").out, before);
        }
        here->write(path, here->read(path).replace("prefix.file", "prefix.other"));
        QCOMPARE_NE(cairn("resolve app").out, before);
    }

    void whatIsInstalledCanBePreferred() {
        addStack();
        VERIFY_SUCCESS(cairn("build lib+fast"));
        VERIFY_SUCCESS(cairn("build app --reuse"));
        QCOMPARE(names(), "app lib side");
        VERIFY_SUCCESS(cairn("build app"));
        QCOMPARE(names(), "app app lib lib side");
    }

    void anExternalIsLeftAlone() {
        addStack();
        here->write("vendor/file", "theirs");
        configure("lib:\n  externals: [{spec: lib@1, prefix: " + here->path("vendor").toUtf8() +
                  "}]");
        VERIFY_SUCCESS(cairn("build app --rebuild"));
        QCOMPARE(names(), "app side");
        QCOMPARE(here->run("ls -A vendor; cat vendor/file").out, "file\ntheirs");
    }

    void anInstallIsVerifiedAndRemoved() {
        addStack();
        VERIFY_SUCCESS(cairn("build app"));
        const Outcome changed =
            here->run("tee apps/*/lib-*/file <<<more; cairn verify --prefix apps");
        VERIFY_HAS(changed.text(), "changed: file");
        const auto uninstall = [&](const QString& name) {
            return here->run(
                "cairn uninstall --prefix apps $(cd apps/modules/all; basename -s .lua " + name +
                "/* | sed s,^," + name + "/,)");
        };
        VERIFY_HAS(uninstall("lib").text(), "app/1-");
        VERIFY_SUCCESS(uninstall("app"));
        QCOMPARE(names(), "lib side");
    }

    void aFailedBuildLeavesNothing() {
        addWithSource("app", {},
                      "def install(self, spec, prefix):\n    touch(prefix.half)\n"
                      "    raise InstallError('No luck')");
        VERIFY_HAS(cairn("build app").text(), "app/package.py:7: No luck.");
        QCOMPARE(here->run("find apps -name half -o -name '*.lua' | grep -v /.cairn/").out, "");
    }

    void spacksOwnStoreIsRefused() {
        addStack();
        here->write("apps/.spack-db/index.json", "{}");
        const Outcome outcome = cairn("build app");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.text(), "spack-store");
        QCOMPARE(names(), "");
    }

    void anExportHoldsAgainstNewerVersionsAndDefaults() {
        add("lib", "version('1')\nvariant('fast', default=False)");
        add("app", "version('1')\ndepends_on('lib')");
        const RecipeFile pinned = here->write("spack.yaml", cairn("export app").out.toUtf8());
        add("lib", "version('2')\nversion('1')\nvariant('fast', default=True)");
        QCOMPARE(solve("app"), "app@1, lib@2");
        QCOMPARE(summary(check(pinned)), "app@1, lib@1 ~fast");
    }
};

CAIRN_SUITE(SpackInstallsTest)

} // namespace cairn::test

#include "spack_installs_test.moc"
