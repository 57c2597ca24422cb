#include "core/base/lists.h"
#include "core/graph/filter.h"
#include "core/graph/paths.h"
#include "tests/support/test.h"

namespace cairn::test {

class FilterTest : public Suite {
    Q_OBJECT

    /// Each line is a node and its edges: `+` for the build only, `%` for the toolchain.
    static Graph graphOf(const QStringList& lines) {
        Graph graph{.roots = {lines.size() - 1}};
        for (const QString& line : lines) {
            QStringList words = line.split(' ');
            const QString name = words.takeFirst();
            const QList<Edge> edges = mapped(words, [&](QString word) {
                const auto kind = word[0] == '+'   ? Edge::Kind::Build
                                  : word[0] == '%' ? Edge::Kind::Toolchain
                                                   : Edge::Kind::Run;
                word.remove('+').remove('%');
                return Edge{mapped(graph.nodes, &Node::id).indexOf(word), kind};
            });
            graph.nodes.append({.id = name, .name = name, .version = "1", .edges = edges});
        }
        return graph;
    }

    static QStringList linesOf(const Graph& graph) {
        return mapped(graph.nodes, [&](const Node& node) {
            const auto name = [&](const Edge& edge) { return ' ' + graph.nodes[edge.to].name; };
            return node.name + mapped(node.edges, name).join("");
        });
    }

    static Graph stack() {
        return graphOf({"m4", "core +m4", "zlib %core", "hwloc %core", "mpi %core hwloc zlib",
                        "foss core mpi", "rust %core", "wheel %core +rust zlib",
                        "app %foss mpi wheel zlib"});
    }

    static QStringList seen(const GraphFilter& filter) {
        return linesOf(FilteredGraph::of(stack(), filter).graph);
    }

private slots:
    void thePlainFilterLeavesAGraphAlone() {
        QCOMPARE(FilteredGraph::of(stack(), {}).graph, stack());
    }

    void theFoldTakesWhatOnlyTheToolchainNeeds() {
        const FilteredGraph shown =
            FilteredGraph::of(stack(), {.foldsToolchain = true, .hidesImplied = true});
        QCOMPARE(linesOf(shown.graph),
                 (QStringList{"foss", "zlib", "rust", "wheel rust zlib", "app wheel foss"}));
        QStringList ids = shown.idsOf(0);
        ids.sort();
        QCOMPARE(ids, (QStringList{"core", "foss", "hwloc", "m4", "mpi"}));
        QCOMPARE(shown.graph.nodes[0].flavour, "and 4 more");
        QCOMPARE(shown.graph.roots, QList<qsizetype>{4});
        QCOMPARE(shown.size(), 9);
    }

    void besideTheFoldANodeDoesNotNameItsToolchain() {
        Graph graph = stack();
        graph.nodes.last().flavour = "foss-1-CUDA-12";
        QCOMPARE(FilteredGraph::of(graph, {.foldsToolchain = true}).graph.nodes.last().flavour,
                 "CUDA-12");
    }

    void aFaultIsNeverFoldedAway() {
        Graph graph = stack();
        graph.nodes[3].state = Node::State::Missing;
        QCOMPARE(FilteredGraph::of(graph, {.foldsToolchain = true}).graph, graph);
    }

    void aRootIsNeverFoldedAway() {
        Graph graph = stack();
        graph.roots.append(4);
        const FilteredGraph shown = FilteredGraph::of(graph, {.foldsToolchain = true});
        QVERIFY(!shown.folded.contains("mpi"));
        QCOMPARE(shown.graph.nodes[shown.graph.roots.last()].name, "mpi");
    }

    void buildsCanBeLeftOut() {
        QCOMPARE(FilteredGraph::of(stack(), {}).buildOnly, (QSet<QString>{"m4", "rust"}));
        QCOMPARE(seen({.runOnly = true}).filter("wheel "),
                 (QStringList{"wheel core zlib", "app foss mpi wheel zlib"}));
        QCOMPARE(seen({.runOnly = true}).size(), 7);
    }

    void whyKeepsADirectEdgeThatOthersImply() {
        QCOMPARE(pathsFromRoots(stack(), 2),
                 (QList<QList<qsizetype>>{{8, 2}, {8, 4, 2}, {8, 7, 2}}));
        QCOMPARE(seen({.focus = GraphFilter::Focus::Paths, .node = "zlib", .hidesImplied = true}),
                 (QStringList{"zlib", "mpi zlib", "wheel zlib", "app mpi wheel zlib"}));
    }

    void dependentsAreFoundAtAnyDistance() {
        QCOMPARE(
            seen({.focus = GraphFilter::Focus::Dependents, .node = "hwloc", .hidesImplied = true}),
            (QStringList{"hwloc", "mpi hwloc", "foss mpi", "app foss"}));
    }

    void neighboursThatLoseTheirAskersBecomeRoots() {
        const Graph graph =
            FilteredGraph::of(stack(), {.focus = GraphFilter::Focus::Neighbours, .node = "rust"})
                .graph;
        QCOMPARE(linesOf(graph), (QStringList{"core", "rust core", "wheel rust"}));
        QCOMPARE(graph.roots, QList<qsizetype>{2});
    }

    void aFocusOnNothingShowsEverything() {
        const FilteredGraph shown =
            FilteredGraph::of(stack(), {.focus = GraphFilter::Focus::Paths, .node = "gone"});
        QVERIFY(!shown.isFocused);
        QCOMPARE(shown.graph, stack());
    }
};

CAIRN_SUITE(FilterTest)

} // namespace cairn::test

#include "filter_test.moc"
