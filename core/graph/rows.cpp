#include "core/graph/rows.h"

#include <QtMath>

#include <algorithm>

namespace cairn {
namespace {

constexpr QSizeF gap(16, 30);
constexpr double arrowLength = 7;
constexpr double widthOverHeight = 2;

using Nodes = QList<qsizetype>;

/// From the leaves up. A node is one level above its highest dependency.
QList<Nodes> levelsOf(const Graph& graph) {
    QList<Nodes> levels;
    QList<qsizetype> levelOf;
    for (const Node& node : graph.nodes) {
        qsizetype level = 0;
        for (const Edge& edge : node.edges)
            level = std::max(level, levelOf[edge.to] + 1);
        levels.resize(std::max(levels.size(), level + 1));
        levels[level].append(levelOf.size());
        levelOf.append(level);
    }
    return levels;
}

class Stacker {
public:
    Stacker(const Graph& graph, const QList<QSizeF>& sizes) : m_graph(graph) {
        double area = 0;
        for (const QSizeF size : sizes) {
            m_layout.boxes.append(QRectF({}, size));
            area += (size + gap).width() * (size + gap).height();
        }
        m_widest = std::sqrt(area * widthOverHeight);
    }

    /// A level that is too wide is dealt out to several rows, so that each keeps its order.
    void add(Nodes level) {
        std::ranges::stable_sort(level, {}, [&](qsizetype node) { return wantedX(node); });
        QList<Nodes> rows(qCeil(widthOf(level) / m_widest));
        for (qsizetype i = 0; i < level.size(); ++i)
            rows[i % rows.size()].append(level[i]);
        for (const Nodes& row : std::as_const(rows))
            addRow(row);
    }

    Layout finish() {
        for (qsizetype from = 0; from < m_graph.nodes.size(); ++from) {
            for (const Edge& edge : m_graph.nodes[from].edges)
                m_layout.curves.append(plainCurve(m_layout.boxes, from, edge));
        }
        return m_layout;
    }

private:
    double wantedX(qsizetype node) const {
        const QList<Edge>& edges = m_graph.nodes[node].edges;
        double mean = 0;
        for (const Edge& edge : edges)
            mean += m_layout.boxes[edge.to].center().x() / edges.size();
        return mean;
    }

    double widthOf(const Nodes& nodes) const {
        double width = 0;
        for (const qsizetype node : nodes)
            width += m_layout.boxes[node].width() + gap.width();
        return width;
    }

    void addRow(const Nodes& row) {
        QPointF corner(-widthOf(row) / 2, m_layout.bounds.top() - gap.height());
        for (const qsizetype node : row) {
            QRectF& box = m_layout.boxes[node];
            box.moveBottomLeft(corner);
            corner.rx() += box.width() + gap.width();
            m_layout.bounds |= box;
        }
    }

    const Graph& m_graph;
    Layout m_layout;
    double m_widest;
};

} // namespace

Layout::Curve plainCurve(const QList<QRectF>& boxes, qsizetype from, const Edge& edge) {
    const QRectF& above = boxes[from];
    const QRectF& below = boxes[edge.to];
    const QPointF start(above.center().x(), above.bottom());
    const QPointF tip(below.center().x(), below.top());
    const QPointF end = tip - QPointF(0, arrowLength);
    const QPointF bend(0, gap.height());
    return {from, edge, {start, start + bend, end - bend, end}, tip};
}

Layout layOutInRows(const Graph& graph, const QList<QSizeF>& sizes) {
    Stacker stacker(graph, sizes);
    for (const Nodes& level : levelsOf(graph))
        stacker.add(level);
    return stacker.finish();
}

} // namespace cairn
