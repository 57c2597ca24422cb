#include "core/graph/comparison.h"

#include "core/base/text.h"

#include <QMultiMap>

namespace cairn {
namespace {

using Nodes = QMultiMap<QString, const Node*>;

Nodes byName(const Graph& graph) {
    Nodes nodes;
    for (const Node& node : graph.nodes)
        nodes.insert(node.name, &node);
    return nodes;
}

/// What one has that the other has otherwise.
QString contrast(const Node& one, const Node& other) {
    QStringList parts;
    if (one.version != other.version)
        parts.append(one.version);
    const QJsonObject own = one.details["variants"].toObject();
    const QJsonObject theirs = other.details["variants"].toObject();
    for (const QString& name : own.keys()) {
        if (const QJsonValue value = own[name]; theirs.contains(name) && theirs[name] != value)
            parts.append(value.isBool() ? (value.toBool() ? '+' : '~') + name
                                        : name + '=' + value.toString());
    }
    if (!one.details.contains("variants") && one.flavour != other.flavour)
        parts.append(one.flavour);
    return parts.join(' ');
}

} // namespace

Comparison Comparison::of(const Graph& before, const Graph& after) {
    const Nodes older = byName(before);
    const Nodes newer = byName(after);
    Comparison result;
    for (const QString& name : (older + newer).uniqueKeys()) {
        QList<const Node*> gone = older.values(name);
        QList<const Node*> come = newer.values(name);
        gone.removeIf([&](const Node* old) {
            return come.removeIf([&](const Node* now) { return contrast(*old, *now).isEmpty(); }) >
                   0;
        });
        while (!gone.isEmpty() && !come.isEmpty()) {
            const Node* old = gone.takeFirst();
            const Node* now = come.takeFirst();
            result.changed.append(
                compose("%1 %2 → %3", name, contrast(*old, *now), contrast(*now, *old)));
        }
        for (const Node* node : std::as_const(gone))
            result.removed.append(name + ' ' + node->version);
        for (const Node* node : std::as_const(come))
            result.added.append(name + ' ' + node->version);
    }
    return result;
}

} // namespace cairn
