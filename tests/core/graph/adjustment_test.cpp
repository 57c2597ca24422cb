#include "core/graph/adjustment.h"
#include "tests/support/test.h"

#include <random>

namespace cairn::test {

/// A drawing that is carried over an edit.
class AdjustmentTest : public Suite {
    Q_OBJECT

    /// Each node needs up to three of the nodes before it.
    static Graph randomGraph(qsizetype count, std::mt19937& random) {
        Graph graph;
        for (qsizetype i = 0; i < count; ++i)
            addNode(graph, random);
        return graph;
    }

    static void addNode(Graph& graph, std::mt19937& random) {
        const qsizetype place = graph.nodes.size();
        Node node{.id = QString::number(place), .name = QString::number(place)};
        for (int i = 0; i < 3 && place > 0; ++i) {
            if (const Edge edge{static_cast<qsizetype>(random() % place)};
                !node.edges.contains(edge))
                node.edges.append(edge);
        }
        graph.nodes.append(node);
    }

    static QList<QSizeF> sizesOf(const Graph& graph) { return {graph.nodes.size(), {90, 38}}; }

    /// Empty if no boxes overlap, and each edge leads down from its node to its dependency.
    static QString faultOf(const Layout& layout) {
        for (qsizetype i = 0; i < layout.boxes.size(); ++i) {
            for (qsizetype k = 0; k < i; ++k) {
                if (layout.boxes[i].intersects(layout.boxes[k]))
                    return "overlap";
            }
        }
        const auto touches = [&](qsizetype node, QPointF point) {
            return layout.boxes[node].adjusted(-4, -4, 4, 4).contains(point);
        };
        for (const Layout::Curve& curve : layout.curves) {
            if (layout.boxes[curve.from].bottom() > layout.boxes[curve.edge.to].top())
                return "upward edge";
            if (!touches(curve.from, curve.points.first()) || !touches(curve.edge.to, curve.tip))
                return "loose edge";
        }
        return {};
    }

private slots:
    void aRemovalAndAnotherVersionMoveNothing() {
        std::mt19937 random(1);
        const Graph before = randomGraph(60, random);
        const Layout drawn = layOut(before, sizesOf(before)).value();
        Graph graph = before;
        graph.nodes.removeFirst();
        for (Node& node : graph.nodes) {
            node.edges.removeAll(Edge{0});
            for (Edge& edge : node.edges)
                --edge.to;
        }
        graph.nodes[7].id = "another version";
        const Layout layout = adjustLayout(before, drawn, graph, sizesOf(graph)).value();
        for (qsizetype i = 0; i < graph.nodes.size(); ++i)
            QCOMPARE_LT((layout.boxes[i].center() - drawn.boxes[i + 1].center()).manhattanLength(),
                        0.01);
        QCOMPARE(faultOf(layout), "");
    }

    void newAndWiderNodesGetRoomUntilTooMuchHasChanged() {
        std::mt19937 random(2);
        Graph graph = randomGraph(60, random);
        std::optional<Layout> layout = layOut(graph, sizesOf(graph)).value();
        while (layout) {
            QCOMPARE(faultOf(*layout), "");
            const Graph before = graph;
            addNode(graph, random);
            QList<QSizeF> sizes = sizesOf(graph);
            sizes[static_cast<qsizetype>(random() % sizes.size())].setWidth(200);
            layout = adjustLayout(before, *layout, graph, sizes);
        }
        QCOMPARE(graph.nodes.size(), 91);
    }
};

CAIRN_SUITE(AdjustmentTest)

} // namespace cairn::test

#include "adjustment_test.moc"
