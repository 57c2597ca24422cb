#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/export.h"
#include "core/graph/filter.h"
#include "core/graph/paths.h"
#include "core/workspace/queries/impact.h"
#include "core/workspace/queries/stack_lock.h"

namespace cairn::cli {
namespace {

Result<Resolution> checkTargets(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    if (!files.isEmpty() && isLock(files.first(), snapshot))
        return CAIRN_TRY(resolvePinned(snapshot, files)).resolution;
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

Result<GraphFilter> filterOf(const Arguments& arguments, const Resolution& resolution) {
    using enum GraphFilter::Focus;
    GraphFilter filter{.focus = arguments.conflicts ? Conflicts : None,
                       .runOnly = arguments.runOnly,
                       .foldsToolchain = arguments.fold,
                       .hidesImplied = !arguments.json && arguments.format == u"svg"};
    for (const auto& [focus, name] :
         {std::pair{Neighbours, arguments.neighboursOf}, std::pair{Paths, arguments.pathsTo},
          std::pair{Dependents, arguments.dependentsOf}}) {
        if (!name.isEmpty()) {
            filter.focus = focus;
            filter.node = resolution.graph.nodes[CAIRN_TRY(nodeNamed(resolution, name))].id;
        }
    }
    return filter;
}

} // namespace

Result<qsizetype> nodeNamed(const Resolution& resolution, const QString& name) {
    const QList<Node>& nodes = resolution.graph.nodes;
    for (qsizetype i = nodes.size(); i-- > 0;) {
        if (nodes[i].name == name || nodes[i].id == name)
            return i;
    }
    if (const Problem* error = firstError(resolution.problems))
        return std::unexpected(*error);
    return failure("no-such-node", compose("The graph has no %1.%2", name,
                                           didYouMean(name, mapped(nodes, &Node::name))));
}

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
        const QString variants = node.hash.isEmpty() ? QString() : node.flavour;
        const bool fine = node.state == Node::State::Resolved;
        return QStringList{
            node.module,
            ((fine ? QString() : '(' + nameOf(node.state) + ") ") + variants).trimmed()};
    }));
    print(resolution.problems, Stream::Messages);
    return exitFor(resolution);
}

Outcome graph(const Arguments& arguments) {
    Resolution resolution = CAIRN_TRY(checkTargets(arguments));
    const GraphFilter filter = CAIRN_TRY(filterOf(arguments, resolution));
    const FilteredGraph shown = FilteredGraph::of(resolution.graph, filter);
    if (!shown.isFocused && arguments.conflicts)
        return failure("no-such-node", "The graph has no conflict.");
    if (!shown.isFocused && filter.focus != GraphFilter::Focus::None)
        return failure("no-such-node",
                       compose("Only builds need %1, so --run-only leaves it out.", filter.node));
    resolution.graph = shown.graph;
    if (arguments.json || arguments.format == u"json")
        return printAsJson(resolution);
    printBytes(arguments.format == u"svg" ? CAIRN_TRY(toSvg(resolution.graph))
                                          : toDot(resolution.graph));
    print(resolution.problems, Stream::Messages);
    return exitFor(resolution);
}

Outcome why(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands.first(1)));
    const SharedAnalysis analysis = snapshot.analyse(files);
    const Resolution resolution = analysis->resolution().withoutEdits();
    const Graph& graph = resolution.graph;
    const qsizetype node = CAIRN_TRY(nodeNamed(resolution, arguments.operands[1]));
    const QList<QStringList> paths = mapped(pathsFromRoots(graph, node), [&](const auto& path) {
        return mapped(path, [&](qsizetype i) { return graph.nodes[i].module; });
    });
    QList<Note> notes;
    if (const auto& file = graph.nodes[node].file) {
        for (const OptionGroup& group : analysis->form(*file, {}).value_or(Form()))
            notes += group.notes;
    }
    if (arguments.json) {
        printJson(
            {{"path", jsonArray(paths.first())},
             {"paths", jsonArray(paths, [](const QStringList& path) { return jsonArray(path); })},
             {"reasons", toJson(notes)}});
        return Exit::Success;
    }
    for (const QStringList& path : paths)
        print(path.join(" -> "));
    for (const Note& note : std::as_const(notes))
        print(compose("%1: %2", shortened(toText(note.location)), note.message));
    return Exit::Success;
}

Outcome impact(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openRecipe(arguments, arguments.operands.first()));
    const Recipe recipe = CAIRN_TRY(snapshot.describe(files.first(), RecipeFormat::Detail::Needs));
    using Dependent = Dependents::Dependent;
    const auto found =
        filtered(dependentsAmongThoseLike(recipe.file, snapshot).of(recipe),
                 [&](const Dependent& one) { return !arguments.direct || one.through.isEmpty(); });
    const auto entry = [](const Dependent& one) {
        return QJsonObject{{"file", one.file.id()},
                           {"through", one.through.isEmpty() ? QJsonValue() : one.through}};
    };
    if (arguments.json) {
        printJson({{"dependents", jsonArray(found, entry)}});
        return Exit::Success;
    }
    printTable(mapped(found, [](const Dependent& one) {
        return QStringList{one.file.title(),
                           one.through.isEmpty() ? "directly" : "through " + one.through};
    }));
    print(compose("%1 may need it.", counted(found.size(), "recipe")), Stream::Messages);
    return Exit::Success;
}

} // namespace cairn::cli
