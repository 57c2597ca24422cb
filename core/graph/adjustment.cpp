#include "core/graph/adjustment.h"

#include "core/base/lists.h"
#include "core/graph/rows.h"

#include <QMap>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace cairn {
namespace {

/// Graphviz's distances, as app/layout sets them. It rounds widths, so it may leave a little less.
constexpr double distanceInRow = 14;
constexpr double distanceOfRows = 30;

/// A node that had no place gives way to the nodes that had.
constexpr double weightOfNewNode = 0.2;

/// For each node, its position in the earlier graph, or -1. Another build of the same software
/// takes over the place of a build that has gone.
QList<qsizetype> predecessorsIn(const Graph& before, const Graph& graph) {
    QList<qsizetype> found(graph.nodes.size(), -1);
    QList<bool> isTaken(before.nodes.size());
    for (const auto key : {&Node::id, &Node::name}) {
        QHash<QString, qsizetype> free;
        for (const auto& [place, node] : std::views::enumerate(before.nodes)) {
            if (!isTaken[place])
                free.insert(node.*key, place);
        }
        for (const auto& [place, node] : std::views::enumerate(graph.nodes)) {
            if (found[place] >= 0 || !free.contains(node.*key))
                continue;
            found[place] = free.take(node.*key);
            isTaken[found[place]] = true;
        }
    }
    return found;
}

class Adjustment {
public:
    Adjustment(const Layout& drawn, const Graph& graph, QList<qsizetype> predecessors)
        : m_drawn(drawn), m_graph(graph), m_predecessors(std::move(predecessors)) {}

    Layout make(const QList<QSizeF>& sizes) {
        m_layout.boxes = mapped(sizes, [](QSizeF size) { return QRectF({}, size); });
        for (const QList<qsizetype>& row : placeInRows())
            spread(row);
        drawCurves();
        for (const QRectF& box : std::as_const(m_layout.boxes))
            m_layout.bounds |= box;
        return m_layout;
    }

private:
    bool isNew(qsizetype node) const { return m_predecessors[node] < 0; }
    const QRectF& formerBox(qsizetype node) const { return m_drawn.boxes[m_predecessors[node]]; }

    /// A new root goes above its dependencies, or else beside the drawing.
    double formerXBelow(qsizetype node) const {
        const QList<Edge>& edges = m_graph.nodes[node].edges;
        const auto known = std::ranges::find_if(edges, [&](Edge edge) { return !isNew(edge.to); });
        return known == edges.end() ? m_drawn.bounds.right() : formerBox(known->to).center().x();
    }

    /// Gives each box the place that it wants, from the roots down, and returns the rows.
    QMap<int, QList<qsizetype>> placeInRows() {
        const QRectF top = std::ranges::min(m_drawn.boxes, {}, &QRectF::top);
        const double pitch = top.height() + distanceOfRows;
        QMap<int, double> heightOfRow;
        const auto rowOf = [&](const QRectF& box) {
            return qRound((box.top() - top.top()) / pitch);
        };
        for (const QRectF& box : m_drawn.boxes)
            heightOfRow.insert(rowOf(box), box.center().y());
        QSet<qsizetype> needed;
        for (const Layout::Curve& curve : m_drawn.curves)
            needed.insert(curve.edge.to);

        QMap<int, QList<qsizetype>> rows;
        QList<int> highestRow(m_graph.nodes.size());
        QList<double> xOfDependent(m_graph.nodes.size());
        for (qsizetype node = m_graph.nodes.size() - 1; node >= 0; --node) {
            int row = highestRow[node];
            double x = row > 0 ? xOfDependent[node] : formerXBelow(node);
            if (!isNew(node)) {
                const bool hasBecomeRoot = row == 0 && needed.contains(m_predecessors[node]);
                row = hasBecomeRoot ? 0 : std::max(row, rowOf(formerBox(node)));
                x = formerBox(node).center().x();
            }
            m_layout.boxes[node].moveCenter(
                {x, heightOfRow.value(row, top.center().y() + (row * pitch))});
            rows[row].append(node);
            for (const Edge& edge : m_graph.nodes[node].edges) {
                highestRow[edge.to] = std::max(highestRow[edge.to], row + 1);
                xOfDependent[edge.to] = x;
            }
        }
        return rows;
    }

    /// Boxes that overlap become one block, which stands at the weighted mean of the places that
    /// its boxes want. That is the least movement which keeps their order.
    void spread(QList<qsizetype> row) {
        struct Block {
            qsizetype count;
            double left;
            double width;
            double weight;
        };
        QList<QRectF>& boxes = m_layout.boxes;
        std::ranges::stable_sort(row, {}, [&](qsizetype node) { return boxes[node].center().x(); });
        QList<Block> blocks;
        for (const qsizetype node : std::as_const(row)) {
            Block block{1, boxes[node].left(), boxes[node].width() + distanceInRow,
                        isNew(node) ? weightOfNewNode : 1};
            while (!blocks.isEmpty() && blocks.last().left + blocks.last().width > block.left) {
                const Block first = blocks.takeLast();
                const double weight = first.weight + block.weight;
                const double pull =
                    (first.left * first.weight) + ((block.left - first.width) * block.weight);
                block = {first.count + block.count, pull / weight, first.width + block.width,
                         weight};
            }
            blocks.append(block);
        }
        for (Block block : std::as_const(blocks)) {
            for (; block.count > 0; --block.count) {
                QRectF& box = boxes[row.takeFirst()];
                box.moveLeft(block.left);
                block.left += box.width() + distanceInRow;
            }
        }
    }

    /// How a point on the edge of a node's former box has to move, to stay on that edge.
    QPointF shiftOf(QPointF point, qsizetype node) const {
        const QRectF& former = formerBox(node);
        const QRectF& box = m_layout.boxes[node];
        const double stretch = (box.width() / former.width()) - 1;
        return box.center() - former.center() +
               QPointF((point.x() - former.center().x()) * stretch, 0);
    }

    /// The curve keeps the route that Graphviz gave it, and each end follows its node.
    Layout::Curve bent(Layout::Curve curve, qsizetype from, const Edge& edge) const {
        const QPointF atStart = shiftOf(curve.points.first(), from);
        const QPointF atEnd = shiftOf(curve.tip, edge.to);
        const auto steps = static_cast<double>(std::max<qsizetype>(curve.points.size() - 1, 1));
        for (const auto& [step, point] : std::views::enumerate(curve.points))
            point += atStart + ((atEnd - atStart) * (static_cast<double>(step) / steps));
        return {from, edge, curve.points, curve.tip + atEnd};
    }

    void drawCurves() {
        QHash<std::pair<qsizetype, qsizetype>, const Layout::Curve*> former;
        for (const Layout::Curve& curve : m_drawn.curves)
            former.insert({curve.from, curve.edge.to}, &curve);
        for (const auto& [from, node] : std::views::enumerate(m_graph.nodes)) {
            for (const Edge& edge : node.edges) {
                const auto* curve = former.value({m_predecessors[from], m_predecessors[edge.to]});
                m_layout.curves.append(curve ? bent(*curve, from, edge)
                                             : plainCurve(m_layout.boxes, from, edge));
            }
        }
    }

    const Layout& m_drawn;
    const Graph& m_graph;
    const QList<qsizetype> m_predecessors;
    Layout m_layout;
};

} // namespace

std::optional<Layout> adjustLayout(const Graph& before, const Layout& drawn, const Graph& graph,
                                   const QList<QSizeF>& sizes) {
    if (isHuge(before) || isHuge(graph) || before.nodes.isEmpty())
        return std::nullopt;
    const QList<qsizetype> predecessors = predecessorsIn(before, graph);
    const qsizetype come = predecessors.count(-1);
    const qsizetype gone = before.nodes.size() - (graph.nodes.size() - come);
    const qsizetype turnover = drawn.turnover + std::max(come, gone);
    if (3 * turnover > std::max(before.nodes.size(), graph.nodes.size()))
        return std::nullopt;
    Layout layout = Adjustment(drawn, graph, predecessors).make(sizes);
    layout.turnover = turnover;
    return layout;
}

} // namespace cairn
