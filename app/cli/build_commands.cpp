#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/builds.h"

#include <csignal>
#include <ranges>
#include <thread>

namespace cairn::cli {
namespace {

using Action = PlannedNode::Action;
using State = JobProgress::State;

constexpr qint64 tailBytes = 16 << 10;
constexpr qsizetype tailLines = 20;

volatile std::sig_atomic_t interrupted = 0;

struct Planned {
    std::shared_ptr<Host> host;
    Plan plan;
};

Result<HostSettings> hostSettings(const Arguments& arguments) {
    HostSettings settings = CAIRN_TRY(Configuration::load()).localHost();
    if (!arguments.prefix.isEmpty())
        settings.prefix = absolutePath(arguments.prefix);
    const auto given =
        mapped(arguments.sourceFolders, [](const QString& f) { return absolutePath(f); });
    settings.sourceFolders = given + settings.sourceFolders;
    return withDemoSources(settings);
}

Result<Planned> planTargets(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    Planned planned{snapshot.localHost(CAIRN_TRY(hostSettings(arguments))), {}};
    const Resolution resolution = snapshot.check(files);
    const Rebuild rebuild = arguments.rebuild ? Rebuild::TargetsAndOutOfDate : Rebuild::Nothing;
    if (resolution.solvable())
        planned.plan = CAIRN_TRY(snapshot.plan(resolution.graph, *planned.host, rebuild));
    planned.plan.problems = resolution.problems + planned.plan.problems;
    return planned;
}

QJsonObject toJson(const Plan& plan) {
    const auto entry = [](const PlannedNode& node) {
        return QJsonObject{{"id", node.id},
                           {"module", node.module},
                           {"action", nameOf(node.action)},
                           {"builder", node.builder},
                           {"reason", node.reason}};
    };
    return {{"prefix", plan.host.prefix},
            {"nodes", jsonArray(plan.nodes, entry)},
            {"problems", cli::toJson(plan.problems)}};
}

void printNotices(const Plan& plan) {
    print(plan.problems, Stream::Messages);
    if (const qsizetype count = plan.count(Action::KeepOutOfDate))
        print(compose("Out of date, and left as it is without --rebuild: %1.",
                      counted(count, "install")),
              Stream::Messages);
}

Result<> printFailure(Host& host, const Run& run, const JobProgress& job) {
    const Excerpt tail = CAIRN_TRY(host.read(run.logOf(job.id), -tailBytes, tailBytes));
    QStringList lines = QString::fromUtf8(tail.bytes).trimmed().split('\n');
    lines.removeAll("error: " + job.message);
    for (const QString& line : lines.mid(std::max<qsizetype>(0, lines.size() - tailLines)))
        print("    | " + line, Stream::Messages);
    print("    The whole log: " + shortened(run.logOf(job.id)), Stream::Messages);
    return {};
}

Result<> printChanges(Host& host, const Run& before, const Run& after) {
    auto over = std::ranges::count_if(before.jobs, &JobProgress::isOver);
    for (const auto& [was, job] : std::views::zip(before.jobs, after.jobs)) {
        if (job.state == was.state && job.step == was.step)
            continue;
        over += job.isOver() ? 1 : 0;
        const QString what = job.isOver() ? nameOf(job.state) + ". " + job.message : job.step;
        if (!what.isEmpty())
            print(compose("[%1/%2] %3: %4", over, after.jobs.size(), job.module, what.trimmed()),
                  Stream::Messages);
        if (job.state == State::Failed)
            CAIRN_TRY(printFailure(host, after, job));
    }
    return {};
}

/// The first Ctrl+C cancels the run, and waits for it to clean up. A second one only ends Cairn.
Result<Run> followToEnd(Host& host, Run run) {
    std::signal(SIGINT, [](int) {
        interrupted = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    while (run.running) {
        std::this_thread::sleep_for(std::chrono::milliseconds(40));
        if (interrupted != 0)
            CAIRN_TRY(host.cancel(run));
        const Run before = std::exchange(run, CAIRN_TRY(host.follow(run)));
        CAIRN_TRY(printChanges(host, before, run));
    }
    return run;
}

QJsonObject toJson(const Run& run) {
    const auto entry = [&](const JobProgress& job) {
        return QJsonObject{{"id", job.id},
                           {"module", job.module},
                           {"state", nameOf(job.state)},
                           {"message", job.message},
                           {"log", run.logOf(job.id)}};
    };
    return {{"id", run.id}, {"folder", run.folder}, {"jobs", jsonArray(run.jobs, entry)}};
}

} // namespace

Outcome plan(const Arguments& arguments) {
    const Plan plan = CAIRN_TRY(planTargets(arguments)).plan;
    if (arguments.json) {
        printJson(toJson(plan));
    } else {
        printTable(mapped(plan.nodes, [](const PlannedNode& node) {
            return QStringList{nameOf(node.action), node.module,
                               node.runs() ? node.builder : QString(), node.reason};
        }));
        printNotices(plan);
    }
    return firstError(plan.problems) ? Exit::Failure : Exit::Success;
}

Outcome build(const Arguments& arguments) {
    const auto [host, plan] = CAIRN_TRY(planTargets(arguments));
    printNotices(plan);
    QJsonObject result = toJson(plan);
    bool succeeded = !firstError(plan.problems);
    if (succeeded && plan.jobs.isEmpty()) {
        print(compose("Nothing to build in %1.", plan.host.prefix), Stream::Messages);
    } else if (succeeded) {
        print(compose("Building %1 of %2 into %3", plan.jobs.size(), plan.nodes.size(),
                      plan.host.prefix),
              Stream::Messages);
        const Run run = CAIRN_TRY(followToEnd(*host, CAIRN_TRY(host->start(plan))));
        succeeded = run.succeeded();
        result["run"] = toJson(run);
        print(run.summary() + '.', Stream::Messages);
        if (succeeded)
            print(compose("To use it: module use %1/all", plan.host.moduleRoot()),
                  Stream::Messages);
    }
    result["succeeded"] = succeeded;
    if (arguments.json)
        printJson(result);
    return succeeded ? Exit::Success : Exit::Failure;
}

} // namespace cairn::cli
