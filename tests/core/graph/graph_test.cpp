#include "core/graph/export.h"
#include "core/graph/layout.h"
#include "core/graph/paths.h"
#include "tests/support/test.h"

#include <QXmlStreamReader>

namespace cairn::test {

class GraphTest : public Suite {
    Q_OBJECT

    /// A diamond, with one more edge straight from its top to its bottom.
    static Graph diamond(const QString& topName = "top") {
        return {{{.id = "base", .name = "base"},
                 {.id = "left", .name = "left", .edges = {{0}}},
                 {.id = "right", .name = "right", .edges = {{0, Edge::Kind::Build}}},
                 {.id = topName, .name = topName, .edges = {{0}, {1}, {2}}}},
                {3}};
    }

private slots:
    void impliedEdgesAreDropped() {
        QCOMPARE(transitiveReduction(diamond()).nodes[3].edges, (QList<Edge>{{1}, {2}}));
    }

    void pathsAvoidBuildEdges() {
        QCOMPARE(runPath(diamond(), 3, 0), (QList<qsizetype>{3, 0}));
        QCOMPARE(runPath(diamond(), 2, 0), QList<qsizetype>());
    }

    void dependentsStandAboveAndApart() {
        const Layout layout =
            layOut(transitiveReduction(diamond()), QList<QSizeF>(4, {120, 40})).value();
        QCOMPARE(layout.curves.size(), 4);
        QVERIFY(!layout.boxes[1].intersects(layout.boxes[2]));
        for (const Layout::Curve& curve : layout.curves) {
            QCOMPARE_LT(layout.boxes[curve.from].bottom(), layout.boxes[curve.edge.to].top());
            QVERIFY(layout.boxes[curve.edge.to].adjusted(-2, -2, 2, 2).contains(curve.tip));
        }
    }

    void rootsStandOnTop() {
        Graph graph = diamond();
        graph.nodes.append({.id = "shallow", .edges = {{.to = 0}}});
        const Layout layout = layOut(graph, QList<QSizeF>(5, {120, 40})).value();
        QCOMPARE(layout.boxes[4].top(), layout.boxes[3].top());
    }

    void thousandsOfNodesStandAboveAndApartToo() {
        Graph graph;
        for (qsizetype i = 0; i < 3000; ++i) {
            graph.nodes.append({.id = QString::number(i)});
            if (i > 0)
                graph.nodes.last().edges = {{.to = i / 7}, {.to = i / 3}};
        }
        const Layout layout = layOut(graph, QList<QSizeF>(3000, {120, 40})).value();
        QCOMPARE(layout.bounds.topLeft(), QPointF());
        QCOMPARE_LT(layout.bounds.width(), 3 * layout.bounds.height());
        QCOMPARE(layout.curves.size(), 2 * 2999);
        for (const Layout::Curve& curve : layout.curves) {
            QCOMPARE_LT(layout.boxes[curve.from].bottom(), layout.boxes[curve.edge.to].top());
            QVERIFY(layout.boxes[curve.edge.to].adjusted(-2, -2, 2, 2).contains(curve.tip));
        }
        for (const QRectF& box : layout.boxes) {
            QVERIFY(layout.bounds.contains(box.center()));
            QCOMPARE(
                std::ranges::count_if(layout.boxes, [&](auto& b) { return b.intersects(box); }), 1);
        }
    }

    void labelsStayText() {
        const QString name = "<b>\"a\" & \\N";
        VERIFY_HAS(toDot(diamond(name)), "<b>\\\"a\\\" &amp; \\\\N\\n");
        QStringList texts;
        for (QXmlStreamReader svg(toSvg(diamond(name)).value()); !svg.atEnd();) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                texts.append(svg.readElementText());
        }
        QVERIFY(texts.contains(name));
    }
};

CAIRN_SUITE(GraphTest)

} // namespace cairn::test

#include "graph_test.moc"
