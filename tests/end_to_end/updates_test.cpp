#include "core/base/json.h"
#include "core/base/lists.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

/// What the repositories have that is newer.
class UpdatesTest : public PackageSuite {
    Q_OBJECT

    /// "NAME VERSION: NEWER..." for each row.
    static QStringList newerIn(const Outcome& outcome) {
        return mapped(outcome.json().value("updates").toArray(), [](const QJsonValue& row) {
            return QString(row["name"].toString() + ' ' + row["version"].toString() + ": " +
                           stringsOf(row["newer"]).join(' '));
        });
    }

private slots:
    void spackVersionsAreInSpacksOrder() {
        add("lib", "version('main')\nversion('2.0rc1')\nversion('1.11', deprecated=True)\n"
                   "version('1.9')\nversion('1.10')\nversion('1.2')");
        add("current", "version('1')");
        add("app", "version('2')\nversion('1')\ndepends_on('lib@1.2')\ndepends_on('current')");
        const Outcome outcome = cairn("updates app@1 --json");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(newerIn(outcome), (QStringList{"app 1: 2", "lib 1.2: 1.10 1.9"}));
        QCOMPARE(outcome.json().value("updates")[0]["entry"], true);
        QCOMPARE(outcome.json().value("updates")[1]["entry"], false);
        VERIFY_HAS(cairn("updates app").out,
                   "lib       1.2      1.10   packages/app/package.py:5: app needs lib@1.2.\n");
        QCOMPARE(cairn("updates current").text(), "The repositories have nothing newer.\n");
    }

    void theLineThatHoldsAPackageBack_data() {
        QTest::addColumn<QByteArray>("app");   // From line 4 on.
        QTest::addColumn<QByteArray>("lib");   // From line 5 on.
        QTest::addColumn<QByteArray>("site");  // From line 2 on.
        QTest::addColumn<QByteArray>("stack"); // From line 2 on.
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, QByteArray app, QByteArray lib, QByteArray site,
                            QByteArray stack, const char* expected) {
            QTest::newRow(name) << app << lib << site << stack << expected;
        };
        const QByteArray plain = "specs: [app]";
        row("a dependent", "depends_on('lib@:1', when='@9')\ndepends_on('lib@1')", "", "", plain,
            "app/package.py:5: app needs lib@1.");
        row("a default", "variant('old', default=True)\ndepends_on('lib@1', when='+old')", "", "",
            plain, "app/package.py:5: app needs lib@1 when +old.");
        row("a conflict", "conflicts('^lib@2')", "", "", plain,
            "app/package.py:4: app cannot have");
        row("a conflict with a default",
            "variant('old', default=True)\nconflicts('^lib@2', when='+old')", "", "", plain,
            "app/package.py:5: app cannot have");
        row("its own dependency", "", "depends_on('base@2', when='@2')", "", "specs: [app, base@1]",
            "lib/package.py:5: lib needs base@2 when @2.");
        row("preferred", "", "version('1.5', preferred=True)", "", plain,
            "lib/package.py:5: lib@1.5 is marked as preferred.");
        row("an entry", "", "", "", "specs:\n  - app\n  - lib@1",
            "spack.yaml:4: The stack asks for lib@1.");
        row("the stack's requirement", "", "", "", plain + "\n  packages: {lib: {require: '@1'}}",
            "spack.yaml:3: ");
        row("the site's requirement", "", "", "lib:\n  require: '@1'", plain,
            "packages.yaml:3: lib requires @1.");
        row("the site's preference", "", "", "lib:\n  version: ['1']", plain,
            "packages.yaml:3: The configuration prefers lib@1.");
        row("an external", "", "", "lib:\n  externals:\n  - {spec: lib@1, prefix: /usr}", plain,
            "packages.yaml:4: lib@1 is an external.");
    }

    void theLineThatHoldsAPackageBack() {
        QFETCH(QByteArray, app);
        QFETCH(QByteArray, lib);
        QFETCH(QByteArray, site);
        QFETCH(QByteArray, stack);
        QFETCH(QString, expected);
        add("base", "version('2')\nversion('1')");
        add("lib", "version('2')\nversion('1')\n" + lib);
        add("app", "version('1')\n" + app + "\ndepends_on('lib')");
        configure(site);
        here->write("spack.yaml", "spack:\n  " + stack + '\n');
        const Outcome outcome = cairn("updates spack.yaml");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.out, expected);
        QVERIFY2(!outcome.out.contains("when @9"), qPrintable(outcome.out));
    }

    void aLockHoldsItsVersions() {
        add("lib", "version('1')");
        here->write("spack.yaml", "spack:\n  specs: [lib]\n");
        VERIFY_SUCCESS(cairn("lock --spack spack.yaml"));
        add("lib", "version('2')\nversion('1')");
        VERIFY_HAS(cairn("updates spack.yaml").out, "spack.lock: spack.lock holds lib@1.");
    }

    void easyconfigsAreInEasyBuildsOrder() {
        for (const char* version : {"1.2", "1.2.0", "1.9", "1.10", "2.0rc1", "2.0-beta", "system"})
            here->add("lib", version);
        here->add("lib-extra", "5");
        here->add("GCCcore", "2");
        here->add("app", "1", "dependencies = [('lib', '1.2')]");
        here->add("app", "2", {}, "GCCcore/2");
        here->write("stack.yaml", "easyconfigs: [app-1.eb]\n");
        const Outcome outcome = here->run("cairn updates stack.yaml --repo . --json");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(newerIn(outcome), (QStringList{"app 1: 2", "lib 1.2: 1.10 1.9"}));
        QCOMPARE(outcome.json().value("updates")[0]["held_by"][0]["message"],
                 "2 has a recipe for GCCcore/2, and none for system.");
    }

    void aTargetWithErrorsFails() {
        add("lib", "version('1')");
        const Outcome outcome = cairn("updates lib@5");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.err, "error");
    }
};

CAIRN_SUITE(UpdatesTest)

} // namespace cairn::test

#include "updates_test.moc"
