#include "core/base/lists.h"
#include "core/plan/module_defaults.h"
#include "tests/support/test.h"

namespace cairn::test {

class PlanTest : public Suite {
    Q_OBJECT

    using State = Install::State;

    /// app needs lib, which needs base to run and tool to build.
    struct Case {
        Graph graph{{{.id = "base", .module = "base"},
                     {.id = "tool", .module = "tool"},
                     {.id = "lib", .module = "lib", .edges = {{0}, {1, Edge::Kind::Build}}},
                     {.id = "app", .module = "app", .edges = {{2}}}},
                    {3}};
        QList<Job> jobs{{.id = "base"}, {.id = "tool"}, {.id = "lib"}, {.id = "app"}};
        Inventory inventory;
        HostSettings host{.tree = {"/apps"}};

        Plan plan(Rebuild rebuild = Rebuild::Nothing) const {
            return makePlan({graph, jobs}, inventory, host, rebuild);
        }

        QString actions(Rebuild rebuild = Rebuild::Nothing) const {
            return mapped(plan(rebuild).nodes,
                          [](const PlannedNode& n) { return nameOf(n.action); })
                .join(", ");
        }

        void carryOut(Rebuild rebuild = Rebuild::Nothing) {
            for (PlannedJob planned : plan(rebuild).jobs) {
                InstallRecord& record = planned.record;
                for (auto* stamps : {&record.builtWith, &record.buildTools}) {
                    for (auto&& [id, stamp] : stamps->asKeyValueRange())
                        stamp = inventory.installs[id].record.stamp;
                }
                record.stamp = record.fingerprint + record.builtWith.values().join(' ');
                record.asStored = record.toJson();
                inventory.installs[planned.job.id] = {State::Installed, record};
            }
        }
    };

private slots:
    void whatIsInstalledIsSkippedWithItsBuildTools() {
        Case stack;
        QCOMPARE(stack.actions(), "build, build, build, build");
        stack.carryOut();
        stack.inventory.installs.remove("tool");
        QCOMPARE(stack.actions(), "installed, not needed, installed, installed");
        QCOMPARE(stack.actions(Rebuild::TargetsAndOutOfDate),
                 "installed, not needed, installed, rebuild");
    }

    void aJobWaitsThroughWhatIsInstalled() {
        Case stack;
        stack.carryOut();
        stack.inventory.installs.remove("base");
        stack.inventory.installs.remove("app");
        QCOMPARE(stack.plan().jobs.last().needs, QStringList{"base"});
    }

    void aChangeReachesWhatLoadsIt() {
        Case stack;
        stack.carryOut();
        stack.jobs[1].fingerprint = "changed";
        QCOMPARE(stack.actions(), "installed, installed, installed, installed");
        stack.jobs[0].fingerprint = "changed";
        QCOMPARE(stack.actions(), "out of date, installed, out of date, out of date");
        QCOMPARE(stack.plan().nodes[2].reason, "base is out of date.");
        stack.carryOut(Rebuild::OutOfDate);
        QCOMPARE(stack.actions(), "installed, installed, installed, installed");
    }

    void aBuildToolOrAnInfluenceIsShownAndSpreadsNoFurther() {
        Case stack;
        stack.jobs[0].influences = {{"rpath", "True"}};
        stack.carryOut();
        stack.inventory.installs["tool"].record.stamp = "another";
        stack.jobs[0].influences = {{"rpath", "False"}};
        QCOMPARE(stack.actions(Rebuild::OtherSoftware),
                 "out of date, installed, out of date, installed");
        QCOMPARE(stack.plan().nodes[0].reason,
                 "rpath was True when it was built, and is now False.");
        QCOMPARE(stack.plan().nodes[2].reason, "tool has changed since it was built.");
        QCOMPARE(stack.actions(Rebuild::OutOfDate), "rebuild, installed, rebuild, installed");
        stack.graph.roots = {2};
        QCOMPARE(stack.actions(Rebuild::TargetsAndOutOfDate),
                 "out of date, installed, rebuild, installed");
    }

    void namedModulesAreRebuiltInOrderAndNothingElse() {
        Case stack;
        stack.carryOut();
        stack.inventory.installs.remove("app");
        const Plan plan = makePlan({stack.graph, stack.jobs}, stack.inventory, stack.host,
                                   Rebuild::Nothing, {{"base", "Asked."}, {"lib", "Needs base."}});
        QCOMPARE(plan.jobs.size(), 2);
        QCOMPARE(plan.jobs.last().needs, QStringList{"base"});
        QCOMPARE(plan.nodes[2].reason, "Needs base.");
        QVERIFY(std::ranges::none_of(plan.nodes, &PlannedNode::isWanted));
    }

    void aRebuildNeverForgetsThatAnInstallWasWanted() {
        Case stack;
        const auto isDependency = [&](const char* id) {
            return stack.inventory.installs[id].record.isDependency;
        };
        stack.graph.roots = {2, 3};
        stack.carryOut();
        stack.graph.roots = {3};
        stack.jobs[0].fingerprint = "changed";
        stack.carryOut(Rebuild::OutOfDate);
        QVERIFY(isDependency("base"));
        QVERIFY(!isDependency("lib"));
        QVERIFY(!isDependency("app"));
    }

    void aFactThatARecordLacksIsNotCompared() {
        Case stack;
        stack.carryOut();
        stack.jobs[0].settings = {{"optarch", "GENERIC"}};
        stack.jobs[0].sources = {{.name = "base.tar", .checksums = {{{"sha256", "abc"}}}}};
        QCOMPARE(stack.actions(), "installed, installed, installed, installed");
        stack.inventory.installs["base"].record.sources = {{"base.tar", "abd"}};
        QCOMPARE(stack.actions(), "out of date, installed, out of date, out of date");
    }

    void aDependencyThatIsAddedOrDroppedIsAChange() {
        Case stack;
        stack.carryOut();
        stack.graph.nodes[3].edges = {{0}};
        QCOMPARE(stack.plan().nodes[3].reason, "It was built without base.");
        stack.graph.nodes[3].edges = {};
        QCOMPARE(stack.plan().nodes[3].reason, "It was built with lib, which it no longer needs.");
    }

    void aRefusalMattersOnlyForWhatHasToBeBuilt() {
        Case stack;
        stack.jobs[2].refusals = {{"unsupported-easyblock", {}}};
        QCOMPARE(linesAndCodes(stack.plan().problems), QStringList{"0: unsupported-easyblock"});
        stack.inventory.installs["lib"].state = State::Foreign;
        QCOMPARE(linesAndCodes(stack.plan().problems), QStringList());
        QCOMPARE(stack.actions(), "not needed, not needed, installed, build");
    }

    void nativeCodeStaysWithItsCpu() {
        Case stack;
        stack.inventory.cpu = {"zen", "Zen"};
        stack.inventory.prefixCpu = {"icelake", "Ice Lake"};
        QCOMPARE(linesAndCodes(stack.plan().problems), QStringList());
        stack.jobs[0].tunedForHostCpu = true;
        QCOMPARE(linesAndCodes(stack.plan().problems), QStringList{"0: other-cpu"});
    }

    void theDefaultIsTheOneThatLmodLoads() {
        QStringList versions{
            "1.9",      "1.10",    "1.10rc1", "1.10-GCCcore-13.3.0", "1.10-foss-2025a", "1.10-2",
            "1.10.0.1", "1.10dev", "system"};
        for (const QString& version : std::as_const(versions))
            here->write("modules/x/" + version + ".lua", "");
        std::ranges::sort(versions, isLowerInLmod);
        while (!versions.isEmpty()) {
            QCOMPARE(
                here->run("module use modules; module load x; printf $LOADEDMODULES; rm $_LMFILES_")
                    .out,
                "x/" + versions.last());
            versions.removeLast();
        }
    }

    void theHostsFaultsStopThePlan() {
        Case stack;
        stack.inventory.installs["base"].state = State::Occupied;
        stack.jobs[1].systemPackages = {{"have", "other"}, {"lack"}};
        stack.inventory.systemPackages = {"have"};
        stack.inventory.faults = {{"missing-tool", {}}};
        stack.host.tree.prefix = "/my apps";
        QCOMPARE(
            mapped(stack.plan().problems, &Problem::code),
            (QStringList{"occupied", "missing-system-package", "unsafe-name", "missing-tool"}));
    }
};

CAIRN_SUITE(PlanTest)

} // namespace cairn::test

#include "plan_test.moc"
