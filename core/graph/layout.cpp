#include "core/graph/layout.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/graph/rows.h"

namespace cairn {
namespace {

QPointF pointOf(const QJsonValue& pair) {
    return {pair[0].toDouble(), pair[1].toDouble()};
}

Result<QJsonObject> askGraphviz(const QJsonObject& request, const std::stop_token& stop) {
    const auto process = CAIRN_TRY(Process::start({{installedPath("libexec/cairn/layout")}}));
    process->send(jsonLine(request));
    if (const auto line = process->receive({std::chrono::minutes(5), stop}))
        return parseJson(*line);
    return failure("no-layout",
                   compose("Graphviz did not lay out the graph. %1", process->lastErrorLine()));
}

Result<Layout> layOutWithGraphviz(const Graph& graph, const QList<QSizeF>& sizes,
                                  const std::stop_token& stop, const Places& places) {
    Layout layout;
    for (qsizetype from = 0; from < graph.nodes.size(); ++from) {
        for (const Edge& edge : graph.nodes[from].edges)
            layout.curves.append({from, edge});
    }
    const auto formerX = [&](const Node& node) {
        return places.contains(node.name) ? QJsonValue(places[node.name].x()) : QJsonValue();
    };
    const QJsonObject answer = CAIRN_TRY(askGraphviz(
        {{"nodes", jsonArray(sizes, [](QSizeF s) { return QJsonArray{s.width(), s.height()}; })},
         {"former", jsonArray(graph.nodes, formerX)},
         {"edges",
          jsonArray(layout.curves,
                    [](const Layout::Curve& c) { return QJsonArray{c.from, c.edge.to}; })}},
        stop));

    layout.bounds = {QPointF(), pointOf(answer["size"])};
    for (qsizetype i = 0; i < sizes.size(); ++i) {
        layout.boxes.append(QRectF({}, sizes[i]));
        layout.boxes.last().moveCenter(pointOf(answer["centres"][i]));
    }
    for (qsizetype i = 0; i < layout.curves.size(); ++i) {
        Layout::Curve& curve = layout.curves[i];
        curve.points = mapped(answer["curves"][i].toArray(), pointOf);
        if (curve.points.size() < 2) // Graphviz gives up on routing an edge now and then.
            curve.points = {layout.boxes[curve.from].center(),
                            layout.boxes[curve.edge.to].center()};
        curve.tip = curve.points.takeLast();
    }
    return layout;
}

/// The shift that leaves the most nodes where they were: the median, along each axis.
QPointF shiftTowards(const Places& places, const Graph& graph, const Layout& layout) {
    QList<QPointF> shifts;
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        if (const auto place = places.constFind(graph.nodes[i].name); place != places.cend())
            shifts.append(*place - layout.boxes[i].center());
    }
    const auto median = [&](qreal (QPointF::*axis)() const) {
        QList<double> values = mapped(shifts, axis);
        std::ranges::sort(values);
        return values.value(values.size() / 2);
    };
    return shifts.isEmpty() ? -layout.bounds.topLeft()
                            : QPointF(median(&QPointF::x), median(&QPointF::y));
}

Layout shifted(Layout layout, QPointF shift) {
    layout.bounds.translate(shift);
    for (QRectF& box : layout.boxes)
        box.translate(shift);
    for (Layout::Curve& curve : layout.curves) {
        curve.tip += shift;
        for (QPointF& point : curve.points)
            point += shift;
    }
    return layout;
}

} // namespace

QList<QPointF> Layout::Curve::arrowhead() const {
    const QPointF along = tip - points.last();
    const QPointF side(along.y() / 2, -along.x() / 2);
    return {tip, points.last() + side, points.last() - side};
}

Result<Layout> layOut(const Graph& graph, const QList<QSizeF>& sizes, const std::stop_token& stop,
                      const Places& places) {
    const Layout layout = isHuge(graph) ? layOutInRows(graph, sizes)
                                        : CAIRN_TRY(layOutWithGraphviz(graph, sizes, stop, places));
    return shifted(layout, shiftTowards(places, graph, layout));
}

} // namespace cairn
