#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "tests/core/spack/package_suite.h"

namespace cairn::test {

class EnvironmentTest : public PackageSuite {
    Q_OBJECT

    /// `body` is what stands below `spack:`, from line 2 on.
    Resolution checkStack(const QByteArray& body) {
        add("lib", "version('2')\nversion('1')\nvariant('x', default=False)");
        for (const char* name : {"a", "b"})
            add(name, "version('1')\ndepends_on('lib')");
        return check(here->write("spack.yaml", "spack:" + ('\n' + body).replace('\n', "\n  ")));
    }

private slots:
    void aSlashAfterThePackagesNameIsPartOfTheSpec() {
        add("top", "version('1')");
        QVERIFY(snapshot().find("top ^base/abcdefg").value().isSpec);
        QCOMPARE(snapshot().find("some/top").error().message, "There is no such file.");
        QCOMPARE(snapshot().find("my recipes/top-1.eb").error().message, "There is no such file.");
    }

    void aStackIsReadAsSpackReadsIt_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("result");
        QTest::newRow("unified") << "specs: [a, b ^lib@1]" << "a@1, b@1, lib@1";
        QTest::newRow("apart") << "specs: [a, b ^lib@1]\nconcretizer: {unify: false}"
                               << "a@1, b@1, lib@1, lib@2";
        QTest::newRow("when possible")
            << "specs: [a, b ^lib@1, lib@2]\nconcretizer: {unify: when_possible}"
            << "a@1, b@1, lib@1, lib@2";
        QTest::newRow("definitions")
            << "definitions:\n- apps: [a]\n- apps: [b]\n  when: platform == 'darwin'\n"
               "specs: [$apps]"
            << "a@1, lib@2";
        QTest::newRow("matrix") << "specs:\n- matrix: [[lib@1, lib@2], [+x, ~x]]\n"
                                   "  exclude: [lib@1+x]\nconcretizer: {unify: false}"
                                << "lib@1, lib@2, lib@2 +x";
        QTest::newRow("settings") << "specs: [a]\npackages:\n  lib: {require: '@1', variants: +x}"
                                  << "a@1, lib@1";
        QTest::newRow("include") << "specs: [lib]\ninclude: [older.yaml]" << "lib@1";
        QTest::newRow("over an include")
            << "specs: [lib]\ninclude: [older.yaml]\npackages: {lib: {version: [2]}}" << "lib@2";
    }

    void aStackIsReadAsSpackReadsIt() {
        QFETCH(QString, body);
        QFETCH(QString, result);
        here->write("older.yaml", "packages:\n  lib:\n    version: [1]\n");
        QCOMPARE(summary(checkStack(body.toUtf8())), result);
    }

    void whatIsWrongIsNamedOnItsLine_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("4: unsolvable") << "specs:\n- a ^lib@1\n- b ^lib@2";
        QTest::newRow("4: unknown-package") << "specs:\n- a\n- lbi";
        QTest::newRow("4: bad-setting") << "specs: [a]\ncompilers:\n- {}";
        QTest::newRow("3: syntax") << "specs:\n- a ]";
        QTest::newRow("3: unreadable-file") << "specs: [a]\ninclude: [lost.yaml]";
        QTest::newRow("3: bad-setting") << "specs: [a]\ninclude: ['https://example.org/x.yaml']";
        QTest::newRow("4: unused-setting") << "specs: [a]\npackages:\n  lib: {verison: [1]}";
    }

    void whatIsWrongIsNamedOnItsLine() {
        QFETCH(QString, body);
        QCOMPARE(linesAndCodes(checkStack(body.toUtf8()).problems),
                 QStringList{QTest::currentDataTag()});
    }

    void aLimitIsNamedOnce_data() {
        QTest::addColumn<QByteArray>("body");
        QByteArray groups = "specs:";
        for (int i = 0; i < 103; ++i)
            groups += "\n- group: g" + QByteArray::number(i);
        QTest::newRow("100 groups") << groups;
        QTest::newRow("5000 specs")
            << QByteArray("specs: [").append(QByteArray("a, ").repeated(5003)).append(']');
        QTest::newRow("200 includes")
            << QByteArray("include: [").append(QByteArray("64.yaml, ").repeated(203)).append(']');
        QTest::newRow("64 deep") << QByteArray("include: [0.yaml]");
        QTest::newRow("200000 values") << QByteArray("include: [half.yaml, rest.yaml, 0.yaml]");
    }

    void aLimitIsNamedOnce() {
        QFETCH(QByteArray, body);
        for (int i = 0; i < 64; ++i)
            here->write(compose("%1.yaml", i), compose("include: [%1.yaml]", i + 1).toUtf8());
        here->write("64.yaml", "config: {}");
        const QByteArray many = "config: {template_dirs: [&row [" +
                                QByteArray("a, ").repeated(999) + ']' +
                                QByteArray(", *row").repeated(110) + "]}";
        here->write("half.yaml", many);
        here->write("rest.yaml", many);
        const Problems problems = checkStack(body).problems;
        const Problem* problem = findBy(problems, &Problem::code, u"too-large");
        QCOMPARE(std::ranges::count(problems, QString("too-large"), &Problem::code), 1);
        VERIFY_HAS(problem->message, QTest::currentDataTag());
    }

    void aLockWithACycleOrAnEndlessChainIsRefused() {
        const auto chainOf = [&](int length, int afterLast) {
            QJsonObject specs;
            for (int i = 0; i < length; ++i) {
                const QString next = QString::number(i + 1 < length ? i + 1 : afterLast);
                const QJsonObject edge{{"hash", next}};
                specs[QString::number(i)] = QJsonObject{{"dependencies", QJsonArray{edge}}};
            }
            const QJsonObject meta{{"lockfile-version", 6}};
            const QByteArray lock = jsonLine({{"_meta", meta}, {"concrete_specs", specs}});
            return summary(check(here->write("spack.lock", lock)));
        };
        VERIFY_HAS(chainOf(3, 1), "form a cycle");
        VERIFY_HAS(chainOf(1001, -1), "may have 1000 nodes");
    }

    void theUsersScopeLiesOverTheSystems() {
        add("lib", "version('3')\nversion('2')\nversion('1')\nvariant('x', default=False)");
        here->write("system/packages.yaml", "packages: {lib: {version: [1], variants: +x}}");
        here->write("user/packages.yaml", "packages: {lib: {version: [2]}}");
        const Outcome outcome = here->run("SPACK_SYSTEM_CONFIG_PATH=$PWD/system "
                                          "SPACK_USER_CONFIG_PATH=$PWD/user "
                                          "cairn resolve lib --repo . --json");
        const QJsonValue node = outcome.json().value("nodes")[0];
        QCOMPARE(node["version"].toString(), "2");
        QVERIFY(node["variants"]["x"].toBool());
    }

    void aLockOpensAsAGraphAndIsCompared() {
        const RecipeFile lock = here->write("spack.lock", R"({
            "_meta": {"lockfile-version": 6}, "roots": [{"hash": "aaa"}],
            "concrete_specs": {
                "aaa": {"name": "a", "version": "1", "parameters": {"build_system": "bundle"},
                        "dependencies": [{"hash": "bbb", "parameters": {"deptypes": ["link"]}}]},
                "bbb": {"name": "lib", "version": "1",
                        "parameters": {"build_system": "bundle", "x": false}}}})");
        const Problems problems = checkStack("specs: [a]").problems;
        QCOMPARE(linesAndCodes(problems), (QStringList{"0: bad-lock", "0: lock-differs"}));
        VERIFY_HAS(problems.last().message, "lib");
        QCOMPARE(summary(check(lock)), "a@1, lib@1");
    }
};

CAIRN_SUITE(EnvironmentTest)

} // namespace cairn::test

#include "environment_test.moc"
