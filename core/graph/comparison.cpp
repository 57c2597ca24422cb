#include "core/graph/comparison.h"

#include "core/base/lists.h"
#include "core/graph/subgraphs.h"

#include <QMultiMap>

#include <ranges>

namespace cairn {
namespace {

using NodesByName = QMultiMap<QString, const Node*>;

NodesByName byName(const Graph& graph) {
    NodesByName nodes;
    for (const Node& node : graph.nodes)
        nodes.insert(node.name, &node);
    return nodes;
}

/// What one has that the other has otherwise.
QString contrast(const Node& one, const Node& other) {
    QStringList parts;
    if (one.version != other.version)
        parts.append(one.version);
    for (const auto& [name, value] : one.variants.asKeyValueRange()) {
        if (other.variants.value(name, value) == value)
            continue;
        if (const bool* isOn = std::get_if<bool>(&value))
            parts.append((*isOn ? '+' : '~') + name);
        else
            parts.append(name + '=' + std::get<QString>(value));
    }
    if (one.hash.isEmpty() && one.flavour != other.flavour)
        parts.append(one.flavour);
    return parts.join(' ');
}

/// `heirs` has the later id for each earlier node that has not been removed.
Graph overlaid(const Graph& before, const Graph& after, const QHash<QString, QString>& heirs) {
    NodeSet removed(before.nodes.size());
    for (qsizetype i = 0; i < before.nodes.size(); ++i)
        removed.setBit(i, !heirs.contains(before.nodes[i].id));
    Graph both = subgraph(before, removed);
    const qsizetype shift = both.nodes.size();
    for (Node node : after.nodes) {
        for (Edge& edge : node.edges)
            edge.to += shift;
        both.nodes.append(node);
    }
    QHash<QString, qsizetype> places;
    for (qsizetype i = 0; i < both.nodes.size(); ++i)
        places.insert(both.nodes[i].id, i);
    for (const qsizetype i : membersOf(~removed)) {
        for (const Edge& edge : before.nodes[i].edges) {
            if (removed[edge.to])
                both.nodes[places[heirs[before.nodes[i].id]]].edges.append(
                    {places[before.nodes[edge.to].id], edge.kind});
        }
    }
    both.roots = mapped(after.roots, [&](qsizetype root) { return root + shift; });
    return subgraph(both, NodeSet(both.nodes.size(), true));
}

} // namespace

Comparison Comparison::of(const Graph& before, const Graph& after, const QSet<QString>& rewritten) {
    using enum Mark::Kind;
    const NodesByName older = byName(before);
    const NodesByName newer = byName(after);
    Comparison result;
    QHash<QString, QString> heirs;
    const auto pair = [&](const Node& old, const Node& now) {
        heirs.insert(old.id, now.id);
        const QString lost = contrast(old, now);
        const QString gained = contrast(now, old);
        QString text =
            (lost.isEmpty() ? "none" : lost) + " → " + (gained.isEmpty() ? "none" : gained);
        if (lost.isEmpty() && gained.isEmpty())
            text = rewritten.contains(now.id) ? now.version + ", another recipe" : QString();
        if (text.isEmpty())
            return;
        result.changed.append(now.name + ' ' + text);
        result.marks.insert(now.id, {Changed, text});
    };
    for (const QString& name : (older + newer).uniqueKeys()) {
        QList<const Node*> gone = older.values(name);
        QList<const Node*> come = newer.values(name);
        gone.removeIf([&](const Node* old) {
            const auto same = std::ranges::find_if(come, [&](const Node* now) {
                return contrast(*old, *now).isEmpty() && contrast(*now, *old).isEmpty();
            });
            const bool found = same != come.end();
            if (found)
                pair(*old, *come.takeAt(same - come.begin()));
            return found;
        });
        while (!gone.isEmpty() && !come.isEmpty())
            pair(*gone.takeFirst(), *come.takeFirst());
        for (const Node* node : std::as_const(gone)) {
            result.removed.append(name + ' ' + node->version);
            result.marks.insert(node->id, {Removed});
        }
        for (const Node* node : std::as_const(come)) {
            result.added.append(name + ' ' + node->version);
            result.marks.insert(node->id, {Added});
        }
    }
    result.both = overlaid(before, after, heirs);
    return result;
}

QList<Comparison::Mark> Comparison::largestFirst() const {
    QList<double> dependents(both.nodes.size());
    QHash<std::pair<QString, QString>, int> buildsOfVersion;
    for (const Node& node : both.nodes) {
        ++buildsOfVersion[{node.name, node.version}];
        for (const Edge& edge : node.edges)
            ++dependents[edge.to];
    }
    // A changed dependency is shared out among its dependents, so that it is counted once.
    QList<double> sizes(both.nodes.size());
    QList<std::pair<double, Mark>> weighed;
    for (const auto& [place, node] : std::views::enumerate(both.nodes)) {
        if (!marks.contains(node.id))
            continue;
        sizes[place] = 1;
        for (const Edge& edge : node.edges)
            sizes[place] += sizes[edge.to] / dependents[edge.to];
        const Mark mark = marks[node.id];
        const QString version = buildsOfVersion[{node.name, node.version}] > 1
                                    ? (node.version + ' ' + node.flavour).trimmed()
                                    : node.version;
        weighed.append(
            {sizes[place] * (1 + dependents[place]),
             {mark.kind, node.name + ' ' + (mark.text.isEmpty() ? version : mark.text)}});
    }
    std::ranges::stable_sort(weighed, std::greater(), &std::pair<double, Mark>::first);
    return mapped(weighed, &std::pair<double, Mark>::second);
}

} // namespace cairn
