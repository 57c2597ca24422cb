#include "core/graph/export.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/layout.h"

#include <QXmlStreamWriter>

namespace cairn {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, QString>>;

constexpr double margin = 12;

QString captionWithState(const Node& node) {
    return captionOf(node) + (isFaulty(node) ? compose(" (%1)", nameOf(node.state)) : QString());
}

QString dotEscaped(QString text) {
    return text.replace('\\', R"(\\)").replace('"', R"(\")").replace('&', "&amp;");
}

QString number(double value) {
    return QString::number(value, 'f', 1);
}

QString pair(QPointF point) {
    return number(point.x()) + ',' + number(point.y());
}

void element(QXmlStreamWriter& svg, const char* name, Attributes attributes,
             const QString& text = {}) {
    svg.writeStartElement(name);
    for (const auto& [attribute, value] : attributes)
        svg.writeAttribute(attribute, value);
    if (!text.isEmpty())
        svg.writeCharacters(text);
    svg.writeEndElement();
}

void drawCurve(QXmlStreamWriter& svg, const Layout::Curve& curve) {
    const QString path =
        'M' + pair(curve.points.first()) + " C" + mapped(curve.points.mid(1), pair).join(' ');
    const QString dashes = curve.edge.kind == Edge::Kind::Build ? "4 3" : "none";
    const QString colour = curve.edge.inConflict ? "#c62828" : "#777";
    element(svg, "path",
            {{"d", path}, {"fill", "none"}, {"stroke", colour}, {"stroke-dasharray", dashes}});
    element(svg, "polygon",
            {{"points", mapped(curve.arrowhead(), pair).join(' ')}, {"fill", colour}});
}

void drawNode(QXmlStreamWriter& svg, const Node& node, const QRectF& box) {
    element(svg, "rect",
            {{"x", number(box.x())},
             {"y", number(box.y())},
             {"width", number(box.width())},
             {"height", number(box.height())},
             {"rx", "6"},
             {"fill", "#fff"},
             {"stroke", isFaulty(node) ? "#c62828" : "#777"}});
    const QString x = number(box.center().x());
    element(svg, "text",
            {{"x", x}, {"y", number(box.y() + 17)}, {"font-size", "13"}, {"font-weight", "bold"}},
            node.name);
    element(svg, "text", {{"x", x}, {"y", number(box.y() + 32)}, {"font-size", "11"}},
            captionWithState(node));
}

/// There are no fonts to measure with, so this allows for wide letters.
QSizeF boxSize(const Node& node) {
    const qsizetype width = std::max(node.name.size() * 9, captionWithState(node).size() * 7);
    return {static_cast<double>(width) + 20, 40};
}

} // namespace

bool isFaulty(const Node& node) {
    return node.state == Node::State::Missing || node.state == Node::State::Broken;
}

QString captionOf(const Node& node) {
    return (node.version + ' ' + node.flavour).trimmed();
}

QJsonArray toJson(const Graph& graph) {
    const auto idOf = [&](const Edge& edge) { return graph.nodes[edge.to].id; };
    const auto isBuild = [](const Edge& edge) { return edge.kind == Edge::Kind::Build; };
    return jsonArray(graph.nodes, [&](const Node& node) {
        QJsonObject fields{{"id", node.id},
                           {"name", node.name},
                           {"version", node.version},
                           {"module", node.module},
                           {"state", nameOf(node.state)},
                           {"file", node.file ? node.file->id() : QJsonValue()},
                           {"dependencies", jsonArray(node.edges, idOf)},
                           {"build_dependencies", jsonArray(filtered(node.edges, isBuild), idOf)}};
        if (!node.hash.isEmpty()) {
            fields["hash"] = node.hash;
            fields["variants"] = toJson(node.variants);
        }
        return fields;
    });
}

QByteArray toDot(const Graph& graph) {
    QString dot = "digraph stack {\n  node [shape=box, style=rounded];\n";
    for (const Node& node : graph.nodes) {
        dot +=
            compose("  \"%1\" [label=\"%2\\n%3\"%4];\n", dotEscaped(node.id), dotEscaped(node.name),
                    dotEscaped(captionWithState(node)), isFaulty(node) ? ", color=red" : "");
        for (const Edge& edge : node.edges)
            dot += compose("  \"%1\" -> \"%2\"%3%4;\n", dotEscaped(node.id),
                           dotEscaped(graph.nodes[edge.to].id),
                           edge.kind == Edge::Kind::Build ? " [style=dashed]" : "",
                           edge.inConflict ? " [color=red]" : "");
    }
    return dot.toUtf8() + "}\n";
}

Result<QByteArray> toSvg(const Graph& graph) {
    const Layout layout = CAIRN_TRY(layOut(graph, mapped(graph.nodes, boxSize)));
    QByteArray bytes;
    QXmlStreamWriter svg(&bytes);
    svg.setAutoFormatting(true);
    svg.writeStartDocument();
    svg.writeStartElement("svg");
    svg.writeDefaultNamespace("http://www.w3.org/2000/svg");
    const QString width = number(layout.bounds.width() + (2 * margin));
    const QString height = number(layout.bounds.height() + (2 * margin));
    svg.writeAttribute("width", width);
    svg.writeAttribute("height", height);
    svg.writeAttribute("viewBox", compose("%1 %1 %2 %3", number(-margin), width, height));
    svg.writeAttribute("font-family", "sans-serif");
    svg.writeAttribute("text-anchor", "middle");
    for (const Layout::Curve& curve : layout.curves)
        drawCurve(svg, curve);
    for (qsizetype i = 0; i < graph.nodes.size(); ++i)
        drawNode(svg, graph.nodes[i], layout.boxes[i]);
    svg.writeEndDocument();
    return bytes;
}

} // namespace cairn
