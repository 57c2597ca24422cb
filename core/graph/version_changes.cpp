#include "core/graph/version_changes.h"

#include "core/base/lists.h"

#include <QSet>

namespace cairn {
namespace {

using NodeList = QList<const Node*>;

QMap<QString, NodeList> nodesOfEachName(const NodeList& all) {
    QMap<QString, NodeList> nodes;
    for (const Node* node : all)
        nodes[node->name].append(node);
    return nodes;
}

QMap<QString, NodeList> nodesOfEachName(const Graph& graph) {
    return nodesOfEachName(mapped(graph.nodes, [](const Node& node) { return &node; }));
}

bool hasBuildLike(const NodeList& nodes, const Node& like) {
    return std::ranges::any_of(nodes, [&](const Node* node) {
        return node->version == like.version && node->flavour == like.flavour;
    });
}

/// Finds the counterpart of a node in the other graph. A build that both graphs have is the last
/// resort, because it has replaced nothing. `own` has the node and its namesakes.
const Node* counterpartAmong(const NodeList& others, const Node& node, const NodeList& own) {
    return std::ranges::max(others, {}, [&](const Node* other) {
        const auto common =
            std::ranges::mismatch(node.version, other->version).in1 - node.version.begin();
        return std::tuple(!hasBuildLike(own, *other),
                          other->flavour.isEmpty() == node.flavour.isEmpty(),
                          other->version == node.version, common);
    });
}

/// Pairs the nodes of one piece of software: each that has gone, and then each that has come.
QList<std::pair<const Node*, const Node*>> successions(const NodeList& before,
                                                       const NodeList& after) {
    QList<std::pair<const Node*, const Node*>> pairs;
    NodeList heirs;
    for (const Node* old : before) {
        if (!hasBuildLike(after, *old))
            pairs.emplace_back(old, heirs.emplace_back(counterpartAmong(after, *old, before)));
    }
    for (const Node* now : after) {
        if (!hasBuildLike(before, *now) && !heirs.contains(now))
            pairs.emplace_back(counterpartAmong(before, *now, after), now);
    }
    return pairs;
}

QSet<QString> idsOfDrafts(const QList<Draft>& drafts) {
    const QStringList ids = mapped(drafts, [](const Draft& draft) { return draft.file.id(); });
    return {ids.begin(), ids.end()};
}

/// The nodes that one recipe asks for. With no recipe, they are the roots.
QHash<QString, NodeList> nodesAskedFor(const Graph& graph) {
    QHash<QString, NodeList> asked;
    asked[{}] = mapped(graph.roots, [&](qsizetype root) { return &graph.nodes[root]; });
    for (const Node& node : graph.nodes) {
        for (const Edge& edge : node.edges) {
            if (node.file && edge.kind != Edge::Kind::Toolchain)
                asked[node.file->id()].append(&graph.nodes[edge.to]);
        }
    }
    return asked;
}

/// Pairs each node that is newly asked for with a version of it that is asked for no longer.
QList<std::pair<const Node*, const Node*>> replacements(const NodeList& olds,
                                                        const NodeList& news) {
    const QMap<QString, NodeList> older = nodesOfEachName(olds);
    const QMap<QString, NodeList> newer = nodesOfEachName(news);
    QList<std::pair<const Node*, const Node*>> pairs;
    for (const Node* now : news) {
        const NodeList namesakes = older[now->name];
        if (now->state == Node::State::External || findBy(namesakes, &Node::id, now->id))
            continue;
        const auto replaced = std::ranges::find_if(namesakes, [&](const Node* old) {
            return old->version != now->version && !hasBuildLike(newer[now->name], *old);
        });
        if (replaced != namesakes.end())
            pairs.emplace_back(*replaced, now);
    }
    return pairs;
}

} // namespace

QList<VersionChange> versionChanges(const Graph& before, const Graph& after,
                                    const QList<Draft>& drafts) {
    const QSet<QString> written = idsOfDrafts(drafts);
    const QMap<QString, NodeList> older = nodesOfEachName(before);
    const QMap<QString, NodeList> newer = nodesOfEachName(after);
    QList<VersionChange> all;
    for (const auto& [name, nodes] : newer.asKeyValueRange()) {
        if (!older.contains(name))
            continue;
        QList<VersionChange> changes;
        for (const auto& [old, now] : successions(older[name], nodes)) {
            const auto isSame = [&](const VersionChange& known) {
                return known.from == old->version && known.to == now->version;
            };
            if (old->version == now->version || std::ranges::any_of(changes, isSame))
                continue;
            const bool isDerived = now->file && written.contains(now->file->id());
            changes.append(
                {name, old->version, now->version,
                 isDerived ? VersionChange::Recipe::Derived : VersionChange::Recipe::Existing,
                 name + '/' + old->version});
        }
        if (changes.size() == 1)
            changes.first().key = name;
        all += changes;
    }
    return all;
}

QList<Node> rebuildsBetween(const Graph& before, const Graph& after, const QList<Draft>& drafts) {
    const QSet<QString> written = idsOfDrafts(drafts);
    QSet<QString> known;
    for (const Node& node : before.nodes)
        known.insert(node.id + node.hash);
    QList<bool> isChanged;
    QList<Node> rebuilds;
    for (const Node& node : after.nodes) {
        // A hash covers the recipe and the dependencies already.
        const bool hasOtherInputs =
            node.hash.isEmpty() &&
            ((node.file && written.contains(node.file->id())) ||
             std::ranges::any_of(node.edges, [&](const Edge& edge) { return isChanged[edge.to]; }));
        isChanged.append(hasOtherInputs || !known.contains(node.id + node.hash));
        if (isChanged.last() && node.state != Node::State::External)
            rebuilds.append(node);
    }
    return rebuilds;
}

std::optional<VersionChange> partialChangeBetween(const Graph& before, const Graph& after) {
    const QHash<QString, NodeList> earlier = nodesAskedFor(before);
    const QHash<QString, NodeList> later = nodesAskedFor(after);
    std::optional<QMap<QString, NodeList>> present; // Most keys replace nothing.
    QStringList askers = later.keys();
    askers.sort();
    for (const QString& asker : std::as_const(askers)) {
        for (const auto& [old, now] : replacements(earlier.value(asker), later[asker])) {
            if (!present)
                present = nodesOfEachName(after);
            const bool oldRemains = hasBuildLike(present->value(now->name), *old);
            if (oldRemains || now->state == Node::State::Missing)
                return VersionChange{.software = now->name,
                                     .from = old->version,
                                     .to = now->version,
                                     .key =
                                         oldRemains ? now->name + '/' + old->version : now->name};
        }
    }
    return std::nullopt;
}

} // namespace cairn
