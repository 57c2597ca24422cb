#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonObject>

namespace cairn::test {

class SpackUpgradeTest : public Suite {
    Q_OBJECT

    void add(const QByteArray& name, const QByteArray& body,
             const QByteArray& base = "BundlePackage") const {
        here->write("up/repo.yaml", "repo:\n  namespace: up\n");
        here->write("up/packages/" + name + "/package.py",
                    "class " + name.left(1).toUpper() + name.mid(1) + '(' + base + "):\n    " +
                        QByteArray(body).replace('\n', "\n    ") + '\n');
    }

    void addPackages() const {
        add("lib", "version('3')\nversion('2.1')\nversion('2')\nversion('1')\n"
                   "variant('shared', default=False)");
        add("app", "version('1')\ndepends_on('lib')");
        add("picky", "version('1')\ndepends_on('lib@:2')");
    }

    Outcome cairn(const QString& words) const {
        return here->run("mkdir -p site; cairn " + words + " --repo site --repo up");
    }

    Outcome upgrade(const QString& words) const { return cairn("upgrade env/spack.yaml " + words); }

private slots:
    void pinsMove_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("version");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char* name, const char* before, const char* version,
                            const char* after) {
            QTest::newRow(name) << QByteArray(before) << QString(version) << QByteArray(after);
        };
        row("specs", "specs:\n  - lib@1 +shared  # für uns\n  - \"app ^lib@=1\"", "3",
            "specs:\n  - lib@3 +shared  # für uns\n  - \"app ^lib@=3\"");
        row("a version with others below it", "specs: [app ^lib@1]", "2", "specs: [app ^lib@=2]");
        row("definitions and a matrix",
            "definitions:\n  - packages: [lib@1]\n  specs:\n  - matrix: [[app], [$^packages]]\n"
            "    exclude: [picky ^lib@1]",
            "3",
            "definitions:\n  - packages: [lib@3]\n  specs:\n  - matrix: [[app], [$^packages]]\n"
            "    exclude: [picky ^lib@1]");
        row("requirements",
            "specs: [app]\n  packages:\n    lib: {require: [{one_of: ['@2.1', '@1']}]}\n"
            "    app: {require: '^lib@:2'}",
            "3",
            "specs: [app]\n  packages:\n    lib: {require: [{one_of: ['@3', '@1']}]}\n"
            "    app: {require: '^lib@3'}");
        row("preferences", "specs: [app]\n  packages:\n    lib: {version: [1]}", "2.1",
            "specs: [app]\n  packages:\n    lib: {version: ['2.1']}");
        row("no pin", "specs: [app]\n  packages:\n    lib: {require: +shared}", "2.1",
            "specs: [app]\n  packages:\n    lib: {require: [\"+shared\", \"@2.1\"]}");
        row("the requirements of all", "specs: [lib]\n  packages:\n    all: {require: +shared}",
            "2.1",
            "specs: [lib]\n  packages:\n    all: {require: +shared}\n    lib:\n"
            "      require: [\"+shared\", \"@2.1\"]");
        row("side by side", "specs: [lib@1, lib@2.1, app ^lib@1]\n  concretizer: {unify: false}",
            "3", "specs: [lib@1, lib@3, app ^lib@1]\n  concretizer: {unify: false}");
    }

    void pinsMove() {
        QFETCH(QByteArray, before);
        QFETCH(QString, version);
        QFETCH(QByteArray, after);
        addPackages();
        const auto fileOf = [](const QByteArray& body) {
            return "\xEF\xBB\xBF" + QByteArray("spack:\n  " + body + '\n').replace('\n', "\r\n");
        };
        here->write("env/spack.yaml", fileOf(before));
        VERIFY_SUCCESS(upgrade("lib=" + version));
        QCOMPARE(here->read("env/spack.yaml"), fileOf(after));
    }

    void aRefusalNamesTheLineThatHoldsThePackageBack() {
        addPackages();
        const QByteArray stack = "spack:\n  specs: [picky, lib@1]\n";
        here->write("env/spack.yaml", stack);
        const Outcome refused = upgrade("lib=3");
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.err.startsWith("up/packages/picky/package.py:3:"),
                 qPrintable(refused.err));
        QCOMPARE(here->read("env/spack.yaml"), stack);

        const Outcome newest = upgrade("lib --json");
        VERIFY_SUCCESS(newest);
        QCOMPARE(here->read("env/spack.yaml"), QByteArray(stack).replace("@1", "@2.1"));
        QCOMPARE(newest.json()["rebuilds"].toArray().size(), 2);
        VERIFY_HAS(newest.json()["problems"][0]["message"].toString(), "Cannot upgrade lib to 3.");
        QCOMPARE(upgrade("lib").status, 1);
    }

    void aLockKeepsAllElse() {
        add("lib", "version('1')");
        add("other", "version('1')");
        add("app", "version('1')\ndepends_on('lib')\ndepends_on('other')");
        here->write("env/spack.yaml", "spack:\n  specs: [app]\n");
        VERIFY_SUCCESS(cairn("lock env/spack.yaml --spack"));
        add("lib", "version('2')\nversion('1')");
        add("other", "version('2')\nversion('1')");
        const Outcome outcome = upgrade("lib");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, "Wrote env/spack.lock");
        for (const QString target : {"env/spack.yaml", "env/spack.lock"}) {
            const QString modules = cairn("resolve " + target).out;
            VERIFY_HAS(modules, "lib/2");
            VERIFY_HAS(modules, "other/1");
        }
        QVERIFY(!here->read("env/spack.yaml").contains("other"));
    }

    void aMissingVersionIsAddedToASiteCopy() {
        add("lib",
            "url = 'file:///nowhere/lib-1.tar.gz'\nversion('1', sha256='" + QByteArray(64, 'a') +
                "')\npatch('fix.patch')",
            "Package");
        here->write("up/packages/lib/fix.patch", "text");
        add("app", "version('1')\ndepends_on('lib')");
        here->write("env/spack.yaml", "spack:\n  specs: [app ^lib@1]\n");
        VERIFY_HAS(upgrade("lib=2").err, "Give --into");
        QCOMPARE(upgrade("lib=2 --into site").status, 1);
        QVERIFY(!here->has("site/repo.yaml"));

        for (const QByteArray version : {"2", "3"}) {
            here->write("src/lib-" + version + ".tar.gz", version);
            VERIFY_SUCCESS(upgrade("lib=" + version + " --into site --sources src"));
            VERIFY_HAS(here->read("site/packages/lib/package.py"),
                       QCryptographicHash::hash(version, QCryptographicHash::Sha256).toHex());
            VERIFY_HAS(cairn("resolve env/spack.yaml").out, "lib/" + version);
        }
        QVERIFY(here->has("site/packages/lib/fix.patch"));
    }
};

CAIRN_SUITE(SpackUpgradeTest)

} // namespace cairn::test

#include "spack_upgrade_test.moc"
