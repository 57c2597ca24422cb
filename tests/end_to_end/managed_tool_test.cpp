#include "core/base/json.h"
#include "tests/support/cluster.h"
#include "tests/support/stand_in_tool.h"
#include "tests/support/test.h"

namespace cairn::test {

class ManagedToolTest : public Suite {
    Q_OBJECT

    Outcome run(const QString& script) {
        if (!here->has(".tools"))
            makeToolRepositories(*here);
        return here->run(R"(export EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1
            add() { cairn tool add easybuild .tools/framework${1:+@easybuild-framework-v$1} \
                .tools/easyblocks${1:+@easybuild-easyblocks-v$1} > /dev/null; }
        )" + script);
    }

private slots:
    void aHostWithNoEbBuildsOnceTheToolIsAdded() {
        addDelegated(*here, "app");
        here->write("stack.yaml", "easyconfigs: [app-1.eb]");
        VERIFY_HAS(run("cairn plan stack.yaml").err,
                   "fix: Get EasyBuild: cairn tool add easybuild");

        const QJsonValue planned =
            run("add 5.1.0; cairn plan stack.yaml --prefix apps --json").json().value("nodes")[0];
        QCOMPARE(planned["builder"], "eb");
        QCOMPARE(planned["tool"]["version"], "5.1.0");
        QCOMPARE(planned["tool"]["commits"]["easybuild-framework"].toString() + '\n',
                 run("git -C .tools/framework rev-parse easybuild-framework-v5.1.0").out);
        QVERIFY(!here->has("apps"));

        const Outcome built = run("cairn lock stack.yaml; cairn build stack.yaml --prefix apps");
        VERIFY_SUCCESS(built);
        VERIFY_HAS(built.err, "Delegating to EasyBuild 5.1.0, which Cairn manages.");
        QVERIFY(here->has("apps/modules/all/app/1.lua"));
        QCOMPARE(parseJson(here->read("apps/.cairn/installs/app-1.json")).value("tool"),
                 planned["tool"]);
        QCOMPARE(parseJson(here->read("stack.yaml.lock")).value("tool"), planned["tool"]);

        VERIFY_HAS(run("cairn tool remove easybuild; cairn plan stack.yaml").err, "[no-eb]");
    }

    void itIsSentOnceAndBuildsOverSshWithSlurmAndNoNetwork() {
        const Cluster cluster;
        addDelegated(*here, "one");
        addDelegated(*here, "two");
        here->write("given/generic/eb_v5.1.0/ConfigureMake/config.guess", "#!/bin/sh\n");
        const Outcome outcome = run(R"(add 5.1.0; APPS=$CLUSTER/home/apps
            cairn host add far ssh=cluster prefix=$APPS scheduler=slurm cores=1 offline=true \
                "set_up=export XDG_CACHE_HOME=$CLUSTER/home/cache" > /dev/null
            cairn build one-1.eb --host far --sources given
            rm -r .tools $XDG_DATA_HOME/cairn/tools/*.archive
            cairn build two-1.eb --host far --sources given --prefix $APPS-2
            test -x $APPS/sources/generic/eb_v5.1.0/ConfigureMake/config.guess
            ls $APPS/modules/all; ls $APPS-2/modules/all)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "one\ntwo\n");
    }

    void theReleaseSuitsTheRecipes_data() {
        QTest::addColumn<QByteArray>("recipes");
        QTest::addColumn<QString>("version");
        QTest::newRow("no version") << QByteArray() << "5.1.0";
        QTest::newRow("a release") << QByteArray("5.0.0") << "5.0.0";
        QTest::newRow("between releases") << QByteArray("5.0.1.dev0") << "5.1.0";
        QTest::newRow("newer than any") << QByteArray("5.1.1.dev0") << "5.2.0.dev0";
        QTest::newRow("older than Cairn supports") << QByteArray("4.8.0") << "5.0.0";
    }

    void theReleaseSuitsTheRecipes() {
        QFETCH(QByteArray, recipes);
        QFETCH(QString, version);
        here->write("r/setup.py", "VERSION = '" + recipes + "'\nname = 'easybuild-easyconfigs'\n");
        // The second time, the clones are there already.
        const Outcome outcome = run("cairn tool add easybuild > /dev/null\n"
                                    "cairn tool add easybuild --repo r --json");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.json().value("tools")[0]["version"], version);
    }

    void theHostsOwnEbComesFirstUnlessItIsTooOld() {
        addDelegated(*here, "app");
        const QString own = withStandInEb(*here);
        VERIFY_HAS(run(own + "add; cairn plan app-1.eb").err, "the host's EasyBuild 5.1.0.");

        const QString old =
            own + "echo >> bin/eb; sed -i '1a export STAND_IN_VERSION=4.8.2' bin/eb\n";
        const Outcome refused = run(old + "cairn plan app-1.eb");
        QCOMPARE(refused.status, 1);
        VERIFY_HAS(refused.err, "The host has EasyBuild 4.8.2. Cairn works with EasyBuild 4.9 and");
        VERIFY_HAS(refused.err, "cairn host add local eb=managed");
        VERIFY_HAS(run(old + "cairn host add local eb=managed; cairn plan app-1.eb").err,
                   "EasyBuild 5.2.0.dev0, which Cairn manages");
    }

    void aLockHoldsTheToolToItsRevision() {
        addDelegated(*here, "app");
        here->write("stack.yaml", "easyconfigs: [app-1.eb]");
        VERIFY_HAS(run("add 5.0.0; cairn lock stack.yaml; add 5.1.0; cairn plan stack.yaml").err,
                   "warning: The lock names EasyBuild 5.0.0");
        const QJsonValue problem =
            run("cairn plan stack.yaml.lock --json").json().value("problems")[0];
        QCOMPARE(problem["severity"], "error");
        VERIFY_SUCCESS(
            run(problem["fixes"][0]["command"].toString() + "; cairn plan stack.yaml.lock"));
    }

    void whatIsNoToolIsRefusedAndChangesNothing() {
        VERIFY_SUCCESS(run("add 5.1.0"));
        VERIFY_HAS(run("cairn tool add easybuild .tools/easyblocks .tools/framework").err,
                   "This is not easybuild-framework: it has no eb at HEAD.");
        VERIFY_HAS(run("add 4.8.0").err, "This is EasyBuild 4.8.0.");
        VERIFY_HAS(run("add 9").err, "[bad-revision]");
        QCOMPARE(run("cairn tool add easybuild .tools/framework").status, 2);
        VERIFY_HAS(run("cairn tool add easybiuld").err, "It can manage: easybuild, spack.");
        VERIFY_HAS(run("cairn tool list").out, "easybuild  5.1.0");

        const QByteArray newer = R"({"format": 2})";
        here->write(".xdg/data/cairn/tools/easybuild.json", newer);
        VERIFY_HAS(run("add").err, "[newer-format]");
        QCOMPARE(here->read(".xdg/data/cairn/tools/easybuild.json"), newer);
    }
};

CAIRN_SUITE(ManagedToolTest)

} // namespace cairn::test

#include "managed_tool_test.moc"
