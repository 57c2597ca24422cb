#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/export.h"

namespace cairn::cli {
namespace {

Result<Resolution> checkTargets(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    return snapshot.check(files);
}

Exit exitFor(const Resolution& resolution) {
    return resolution.solvable() ? Exit::Success : Exit::Failure;
}

Exit printAsJson(const Resolution& resolution) {
    printJson({{"solvable", resolution.solvable()},
               {"problems", toJson(resolution.problems)},
               {"nodes", toJson(resolution.graph)}});
    return exitFor(resolution);
}

} // namespace

Outcome check(const Arguments& arguments) {
    const Resolution resolution = CAIRN_TRY(checkTargets(arguments));
    if (arguments.json)
        printJson({{"problems", toJson(resolution.problems)}});
    else if (resolution.problems.isEmpty())
        print(compose("No problems in %1.", counted(resolution.graph.nodes.size(), "recipe")),
              Stream::Messages);
    else
        print(resolution.problems, Stream::Results);
    return exitFor(resolution);
}

Outcome resolve(const Arguments& arguments) {
    const Resolution resolution = CAIRN_TRY(checkTargets(arguments));
    if (arguments.json)
        return printAsJson(resolution);
    printTable(mapped(resolution.graph.nodes, [](const Node& node) {
        const QString variants = node.details.contains("variants") ? node.flavour : QString();
        const bool fine = node.state == Node::State::Resolved;
        return QStringList{
            node.module,
            ((fine ? QString() : '(' + nameOf(node.state) + ") ") + variants).trimmed()};
    }));
    print(resolution.problems, Stream::Messages);
    return exitFor(resolution);
}

Outcome graph(const Arguments& arguments) {
    const Resolution resolution = CAIRN_TRY(checkTargets(arguments));
    if (arguments.json || arguments.format == u"json")
        return printAsJson(resolution);
    printBytes(arguments.format == u"svg" ? CAIRN_TRY(toSvg(resolution.graph))
                                          : toDot(resolution.graph));
    print(resolution.problems, Stream::Messages);
    return exitFor(resolution);
}

} // namespace cairn::cli
