#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/planning.h"
#include "tests/support/cluster.h"
#include "tests/support/test.h"
#include "tests/support/web_server.h"

namespace cairn::test {

class HostsTest : public Suite {
    Q_OBJECT

    std::unique_ptr<Cluster> m_cluster;

    /// With the hosts `far` and `batch`, whose prefix is $APPS.
    Outcome run(const QString& script) {
        return here->run("APPS=$CLUSTER/home/" + QString(QTest::currentTestFunction()) + R"(
            cairn host add far ssh=cluster prefix="$APPS" >/dev/null
            cairn host add batch ssh=cluster prefix="$APPS" scheduler=slurm cores=1 >/dev/null
            says() { cairn "${@:2}" 2>&1 | grep -q "$1"; }
        )" + script);
    }

    void addPackage(const QByteArray& name, const QByteArray& command,
                    const QByteArray& more = {}) {
        here->add(name, "1",
                  "postinstallcmds = [r'''cd %(installdir)s; " + command + "''']\n" + more);
    }

    void buildDemoOn(const QString& host) {
        const Outcome outcome = run("cairn build $DEMO/demo-stack.yaml --host " + host + R"(
            echo a b > words; $APPS/software/tally/*/bin/tally words
            test $(stat -c %u $APPS/software/tally) != 0)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "1 lines, 2 words, 4 bytes: words\n");
    }

private slots:
    void initTestCase() { m_cluster = std::make_unique<Cluster>(); }
    void cleanupTestCase() { m_cluster.reset(); }

    void theDemoBuildsOverSsh() { buildDemoOn("far"); }
    void theDemoBuildsThroughSlurm() { buildDemoOn("batch"); }

    void testReportsAndAdvises() {
        const QJsonObject report = run("cairn host test batch --json").json();
        QCOMPARE(report["findings"]["Module tool"], "Lmod");
        VERIFY_HAS(report["findings"]["gcc"].toString(), "gcc");
        VERIFY_HAS(run("cairn host test far --prefix /usr/apps").err,
                   "may not write to /usr/apps. Choose another");
        VERIFY_HAS(run("cairn host add batch partition=none; cairn host test batch").err,
                   "nvalid partition");
    }

    void settingsStayText() {
        here->add("app", "1",
                  "postinstallcmds = ['cd %(installdir)s; echo \"$SAID $WRAPPED $(umask) "
                  "$SLURM_JOB_ID\" > seen']");
        const Outcome outcome = run(R"x(text='- it'\''s "$(touch ran)" !x'
            cairn host add batch umask=002 "set_up=export SAID=${text@Q}" 'wrapper=env WRAPPED=yes' 'run_as=env X=1' \
                "group=$(stat -c %G $CLUSTER)" "sbatch=--comment=$text" 'sbatch_for=app --time=7' \
                "after_install=touch $APPS/refreshed" module_syntax=tcl >/dev/null
            cairn build app-1.eb --host batch
            cat $APPS/software/app/1/seen; ssh cluster squeue -h -t all -n app-1 -o %k,%l | tail -1 | cut -d. -f3
            test -e $APPS/refreshed -a -e $APPS/modules/all/app/1 -a -z "$(find $CLUSTER . -name ran)")x");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out,
                 "- it's \"$(touch ran)\" !x yes 0002 \n- it's \"$(touch ran)\" !x,7:00\n");
        VERIFY_HAS(run("cairn host add far group=root; cairn host test far").err,
                   "is not in the group root");
        VERIFY_HAS(run("cairn host test ssh://-oProxyCommand=x").err, "ssh cannot be");
    }

    void theNamesInSshsConfigurationAreSuggested() {
        here->write(".ssh/config", "Include more/*\nHost login gpu *.org # old\n HostName a.org\n");
        here->write(".ssh/more/site", "host=\"lumi\"\r\nInclude ~/.ssh/config\n");
        const QByteArray home = qgetenv("HOME");
        qputenv("HOME", here->path().toUtf8());
        const QStringList names = knownSshHosts();
        qputenv("HOME", home);
        QCOMPARE(names, (QStringList{"login", "gpu", "lumi"}));
    }

    void anUnknownHostKeyIsAskedAbout() {
        here->write("ask", "#!/bin/sh\necho \"$1\" > $0.question; cat $0.answer\n");
        VERIFY_SUCCESS(run("chmod +x ask; rm $CLUSTER/known_hosts"));
        for (const QByteArray answer : {"no", "yes"}) {
            here->write("ask.answer", answer);
            QCOMPARE(openHost({}, {.transport = {.ssh = "cluster"}}, {}, here->path("ask"))
                         ->profile()
                         .has_value(),
                     answer == "yes");
            VERIFY_HAS(here->read("ask.question"), "authenticity");
        }
    }

    void aRunOutlivesItsConnection() {
        addPackage("app", "echo first; touch $HOME/started; until test -e $HOME/go; do sleep 0.1; "
                          "done; echo second");
        const Outcome outcome =
            run(R"(cairn build app-1.eb --host far & await test -e $CLUSTER/home/started
            kill -KILL $(tail -1 $CLUSTER/clients) $!; touch $CLUSTER/home/go
            cairn attach last --host far; cairn log last app --host far | grep -x -e first -e second)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "first\nsecond\n");
    }

    void sourcesAreSentToAHostWithNoNetwork() {
        const WebServer server({{"/big", QByteArray(20 << 20, 'x')}});
        here->add("app", "1",
                  "source_urls = ['" + server.url() +
                      "']\nsources = ['big']\n"
                      "sanity_check_paths = {'files': ['big'], 'dirs': []}",
                  "system", "Binary");
        VERIFY_SUCCESS(run(R"(cairn host add far offline=true 'set_up=export http_proxy=127.0.0.1:1'
            cairn build app-1.eb --host far; cmp $APPS/software/app/1/big .xdg/cache/cairn/sources/a/app/big)"));
    }

    void roundTripsDoNotGrowWithTheStack() {
        QList<int> trips;
        for (const int size : {2, 20}) {
            QList<RecipeFile> targets;
            for (int i = 0; i < size; ++i) {
                const QByteArray name = 'p' + QByteArray::number(i);
                here->write(name, name);
                targets.append(here->add(name, "1", "sources = [name]", "system", "Binary"));
            }
            const auto host = openHost({},
                                       {.transport = {.ssh = "cluster"},
                                        .tree = {.prefix = QString("~/trips%1").arg(size)}},
                                       {});
            const Run started =
                startRun(*host, planOn(*host, here->snapshot(), targets, Rebuild::Nothing).value())
                    .value();
            trips.append(host->agent().roundTrips());
            QVERIFY(cancelRun(*host, started));
            QTRY_VERIFY_WITH_TIMEOUT(!followRun(*host, started)->running, 60'000);
        }
        QCOMPARE(trips[0], trips[1]);
    }

    void aQueuedJobShowsItsReasonAndIsNotSubmittedTwice() {
        addPackage("twice", "true");
        const Outcome outcome =
            run(R"(cairn host add batch 'sbatch_for=twice --partition=closed' >/dev/null
            first=$(cairn build twice-1.eb --host batch --detach); await says PartitionDown runs --host batch --json
            second=$(cairn build twice-1.eb --host batch --detach); await test -L $APPS/.cairn/runs/$second/jobs/twice-1
            ssh cluster squeue -h -t all -n twice-1 | wc -l
            cairn cancel $first --host batch)");
        VERIFY_SUCCESS(outcome);
        QCOMPARE(outcome.out, "1\n");
        VERIFY_HAS(outcome.err, "1 cancelled.");
    }

    void slurmsEndingsAreNamed_data() {
        QTest::addColumn<QString>("blow");
        QTest::addColumn<QString>("report");
        QTest::newRow("cancelled") << "scancel -n slow-1" << "cancelled in Slurm, from outside";
        QTest::newRow("timeout") << "scontrol update JobId=$id EndTime=now+1" << "time limit";
        QTest::newRow("node") << "scontrol update NodeName=node State=DOWN Reason=test"
                              << "Its node failed";
    }

    void slurmsEndingsAreNamed() {
        QFETCH(QString, blow);
        QFETCH(QString, report);
        addPackage("slow", "touch $HOME/running; sleep 600");
        addPackage("child", "true", "dependencies = [('slow', '1')]");
        const Outcome outcome =
            run(R"(rm -f $CLUSTER/home/running; export SLURM_CONF=$CLUSTER/slurm.conf
            cairn build child-1.eb --host batch & await test -e $CLUSTER/home/running
            id=$(squeue -h -n slow-1 -o %i); )" +
                blow + R"(
            wait $! || true; scontrol update NodeName=node State=RESUME 2>/dev/null || true
            idle() { ! squeue -h -n child-1 | grep -q .; }; await idle)");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, report);
        VERIFY_HAS(outcome.err, "1 failed, 1 blocked.");
    }

    void anAdminsOwnSlurmHabitsChangeNothing() {
        addPackage("app", "sleep 4");
        const Outcome outcome = run(R"x(mkdir -p $CLUSTER/home/chatty
            for tool in sbatch srun; do
                printf '#!/bin/sh\necho Welcome; /usr/bin/%s "$@" && echo 7 hours left' $tool |
                    install /dev/stdin $CLUSTER/home/chatty/$tool
            done
            cairn host add batch 'set_up=export PATH=$HOME/chatty:$PATH SQUEUE_NAMES=other'
            cairn build app-1.eb --host batch)x");
        VERIFY_SUCCESS(outcome);
        VERIFY_HAS(outcome.err, "1 installed.");
    }

    void oneStackGoesToSeveralHosts() {
        addPackage("app", "true");
        VERIFY_SUCCESS(run("cairn build app-1.eb --host far --host local; ls "
                           "{$APPS,.xdg/data/cairn/apps}/modules/all/app/1.lua"));
    }
};

CAIRN_SUITE(HostsTest)

} // namespace cairn::test

#include "hosts_test.moc"
