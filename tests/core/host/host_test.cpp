#include "core/base/json.h"
#include "core/host/agent.h"
#include "core/host/run.h"
#include "core/model/install_record.h"
#include "tests/support/test.h"

#include <QJsonArray>

namespace cairn::test {

class HostTest : public Suite {
    Q_OBJECT

    /// c needs b, which needs a. d needs nothing.
    static Run fourJobs() {
        return {.folder = "/run",
                .jobs = {{"a", "a/1"}, {"b", "b/1", {"a"}}, {"c", "c/1", {"b"}}, {"d", "d/1"}}};
    }

    /// The agent's answer if a has had one event, and the run goes on.
    static QJsonObject newsOfA(const QJsonObject& event) {
        const QJsonObject job{{"events", QJsonArray{event}}, {"offset", 40}};
        return {{"running", true}, {"nodes", QJsonObject{{"a", job}}}};
    }

    static Result<QJsonObject> readThrough(Agent& agent, const QString& path) {
        return agent.ask("read", {{"path", path}, {"offset", 0}, {"size", 100}});
    }

private slots:
    void eventsMoveAJobAlong() {
        Run run = fourJobs();
        run.update(newsOfA({{"event", "started"}, {"time", 100}}));
        run.update(newsOfA({{"event", "step"}, {"step", "build"}}));
        run.update({{"running", true}});
        QCOMPARE(run.summary(), "1 building, 3 waiting");
        QCOMPARE(run.jobs[0].step, "build");
        QCOMPARE(run.jobs[0].eventOffset, 40);
        run.update(newsOfA({{"event", "installed"}, {"time", 160}}));
        QCOMPARE(run.summary(), "1 installed, 3 waiting");
        QCOMPARE(run.jobs[0].started.secsTo(run.jobs[0].ended), 60);
    }

    void aFailureBlocksEveryJobThatNeedsIt() {
        Run run = fourJobs();
        run.update(newsOfA({{"event", "failed"}, {"cause", "no luck"}, {"cause_offset", 7}}));
        QCOMPARE(run.summary(), "1 failed, 2 blocked, 1 waiting");
        QCOMPARE(run.jobs[0].cause, "no luck");
        QCOMPARE(run.jobs[0].causeOffset, 7);
        QCOMPARE(run.jobs[2].message, "It needs a/1, which failed.");
    }

    void aRunThatEndsEarlyWasKilledOrCancelled() {
        Run killed = fourJobs();
        killed.update(newsOfA({{"event", "started"}}));
        Run cancelled = killed;
        killed.update({{"running", false}});
        QCOMPARE(killed.summary(), "2 failed, 2 blocked");
        VERIFY_HAS(killed.jobs[0].message, "It was killed.");
        VERIFY_HAS(killed.jobs[3].message, "ended before it started. See /run/log.");
        cancelled.update({{"running", false}, {"cancelled", true}});
        QCOMPARE(cancelled.summary(), "4 cancelled");
    }

    void aConnectionKeepsTheTextOfSettingsAsText() {
        const QString python = here->path("it's a $HOME; `false` python");
        VERIFY_SUCCESS(here->run("ln -s $(command -v python3) python"));
        QVERIFY(QFile::link(here->path("python"), python));
        Agent agent(Connection::to({}, python, {}));
        QVERIFY(readThrough(agent, here->write("log", "text").id()).has_value());

        // This command is only inspected, and never run.
        const HostSettings remote{.transport = {.ssh = "-a b", .setUp = {"export SITE=1"}}};
        const Connection connection = Connection::to(remote, python, {});
        QCOMPARE(connection.shell.arguments.last(3).first(2), (QStringList{"--", "-a b"}));
        VERIFY_HAS(connection.script, "export SITE=1");
        QVERIFY(!connection.shell.arguments.join(' ').contains("SITE"));
    }

    void anAgentReconnectsUntilItIsAbandoned() {
        const QString log = here->write("log", "text").id();
        const QString noteStart = "echo >> " + here->path("starts");
        Agent agent(Connection::to({.transport = {.setUp = {noteStart}}}, {}, {}));
        QVERIFY(!here->has("starts"));
        QCOMPARE(readThrough(agent, log).value().value("size").toInt(), 4);
        QCOMPARE(readThrough(agent, here->path()).error().code, "host");
        QCOMPARE(here->read("starts"), "\n");

        QCOMPARE(agent.ask("no such request", {}).error().code, "unreachable");
        QVERIFY(readThrough(agent, log).has_value());
        QCOMPARE(here->read("starts"), "\n\n");
        agent.abandon();
        QCOMPARE(readThrough(agent, log).error().message, "The connection has been closed.");
        QCOMPARE(agent.roundTrips(), 4);
    }

    void aReleasedInstallRecordSurvivesARoundTrip() {
        for (const QString id : {"kept-1", "note-1-spdmclb"}) {
            QJsonObject stored = parseJson(
                readFile(TESTS_FOLDER "/formats/1/apps/.cairn/installs/" + id + ".json").value());
            const InstallRecord record = InstallRecord::fromJson(stored);
            QCOMPARE(record.id, id);
            QCOMPARE(record.asStored, stored);
            QCOMPARE(record.stamp, stored["stamp"].toString());
            QVERIFY(!record.knows("sources"));
            const QJsonObject planned = record.toJson();
            for (const QString addedByRunner : {"stamp", "time", "user", "size", "module_syntax"})
                stored.remove(addedByRunner);
            for (const QString& key : stored.keys())
                QCOMPARE(planned[key], stored[key]);
        }
    }
};

CAIRN_SUITE(HostTest)

} // namespace cairn::test

#include "host_test.moc"
