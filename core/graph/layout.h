#pragma once

#include "core/base/result.h"
#include "core/model/graph.h"

#include <QHash>
#include <QRectF>

#include <stop_token>

namespace cairn {

/// A drawing of a graph, in points, with y growing downwards and dependents above dependencies.
struct Layout {
    struct Curve {
        qsizetype from;
        Edge edge;
        QList<QPointF> points; ///< A start, and three points for each cubic Bézier segment.
        QPointF tip;           ///< The tip of the arrowhead, whose base is the last point.

        QList<QPointF> arrowhead() const;
    };

    QRectF bounds;
    QList<QRectF> boxes;    ///< One for each node.
    QList<Curve> curves;    ///< One for each edge.
    qsizetype turnover = 0; ///< How many nodes have come or gone since it was laid out afresh.
};

/// The centres of an earlier drawing's nodes, by their names.
using Places = QHash<QString, QPointF>;

/// Graphviz takes seconds for a real stack at this limit, and many minutes for one of 5,000 nodes.
/// So a huge graph is stacked in rows, and its edges run behind the nodes.
inline bool isHuge(const Graph& graph) {
    return graph.nodes.size() > 1000;
}

/// Blocks while a child process runs Graphviz, which is neither thread-safe nor cancellable.
/// Nodes stay near their `places`, so the drawing need not start at the origin.
Result<Layout> layOut(const Graph& graph, const QList<QSizeF>& sizes,
                      const std::stop_token& stop = {}, const Places& places = {});

} // namespace cairn
