#include "core/easybuild/resolve/conflicts.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/editor.h"
#include "core/easybuild/recipe/version.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/resolve/missing.h"
#include "core/graph/paths.h"

#include <QSet>

namespace cairn::easybuild {
namespace {

class ConflictSearch {
public:
    ConflictSearch(Closure& closure, EasyconfigLoader& loader)
        : m_closure(closure), m_nodes(closure.graph.nodes), m_loader(loader) {}

    Problems run() {
        for (qsizetype node = 0; node < m_nodes.size(); ++node)
            m_versions[m_nodes[node].name] += counts(node) ? 1 : 0;
        for (qsizetype node = 0; node < m_nodes.size(); ++node) {
            visit(node);
            checkExternals(node);
        }
        return m_problems;
    }

private:
    /// One side of a conflict: a node, and the edge of the recipe that leads to it.
    struct Side {
        qsizetype node;
        qsizetype edge; ///< -1 for the recipe itself.
    };

    /// A ModuleRC wrapper is only another name for its dependency.
    bool counts(qsizetype node) const {
        const Easyconfig* recipe = m_closure.origins[node].recipe;
        return recipe && recipe->easyblock() != u"ModuleRC";
    }

    void visit(qsizetype node) {
        QHash<QString, Side> loaded;
        QList<qsizetype> forRunning;
        for (qsizetype edge = 0; edge < m_nodes[node].edges.size(); ++edge) {
            const Dependency* declaration = m_closure.origins[node].declarations[edge];
            if (declaration && declaration->alternative)
                continue;
            const Edge step = m_nodes[node].edges[edge];
            load(node, m_loadedBy[step.to], edge, loaded);
            if (step.isForRunning())
                forRunning += m_loadedBy[step.to];
        }
        std::ranges::sort(forRunning);
        forRunning.erase(std::ranges::unique(forRunning).begin(), forRunning.end());

        // A package may be built with another version of itself, but cannot be loaded with one.
        if (counts(node) && m_versions[m_nodes[node].name] > 1) {
            const QString& name = m_nodes[node].name;
            if (loaded.contains(name) && forRunning.contains(loaded[name].node))
                report(node, {node, -1}, loaded[name]);
            forRunning.append(node);
        }
        m_loadedBy.append(forRunning);
    }

    /// Only the name says that an external module is the same software as a recipe, so a clash
    /// between the two is a warning.
    void checkExternals(qsizetype node) {
        for (qsizetype edge = 0; edge < m_nodes[node].edges.size(); ++edge) {
            const qsizetype to = m_nodes[node].edges[edge].to;
            const Node& external = m_nodes[to];
            if (external.state != Node::State::External || m_versions.value(external.name) == 0)
                continue;
            if (const auto built = builtTwinOf(external, node))
                m_problems.append({"conflict",
                                   compose("%1 is needed both as the host's module %2 and as %3. "
                                           "Only one can be loaded.",
                                           external.name, external.module, pathOf(node, *built)),
                                   locate(node, {to, edge}), Severity::Warning});
        }
    }

    /// A recipe of the external module's name that the node's dependencies load.
    std::optional<Side> builtTwinOf(const Node& external, qsizetype node) const {
        for (qsizetype other = 0; other < node; ++other) {
            if (m_nodes[other].name != external.name || m_nodes[other].module == external.module ||
                !counts(other))
                continue;
            for (qsizetype edge = 0; edge < m_nodes[node].edges.size(); ++edge) {
                if (!stepsOf(node, {other, edge}).isEmpty())
                    return Side{other, edge};
            }
        }
        return std::nullopt;
    }

    /// Of the clashes that one edge brings, only the deepest is reported. The rest follow from it.
    void load(qsizetype node, const QList<qsizetype>& brought, qsizetype edge,
              QHash<QString, Side>& loaded) {
        bool explained = false;
        for (const qsizetype other : brought) {
            const auto earlier = loaded.constFind(m_nodes[other].name);
            if (earlier == loaded.cend()) {
                loaded.insert(m_nodes[other].name, {other, edge});
            } else if (earlier->node != other && earlier->edge != edge && !explained) {
                explained = true;
                report(node, *earlier, {other, edge});
            }
        }
    }

    QList<qsizetype> stepsOf(qsizetype node, Side side) const {
        return side.edge < 0
                   ? QList<qsizetype>()
                   : runPath(m_closure.graph, m_nodes[node].edges[side.edge].to, side.node);
    }

    QString pathOf(qsizetype node, Side side) const {
        const auto module = [&](qsizetype step) { return m_nodes[step].module; };
        return side.edge < 0 ? "this recipe" : mapped(stepsOf(node, side), module).join(" → ");
    }

    void markPath(qsizetype from, Side side) {
        for (const qsizetype step : stepsOf(from, side)) {
            QList<Edge>& edges = m_closure.graph.nodes[std::exchange(from, step)].edges;
            std::ranges::find(edges, step, &Edge::to)->inConflict = true;
        }
    }

    QString versionOf(Side side) const { return m_nodes[side.node].module.section('/', 1); }

    Location locate(qsizetype node, Side side) {
        const Closure::Origin& origin = m_closure.origins[node];
        if (side.edge < 0)
            return m_loader.outline(*origin.recipe).locate("version");
        return locateDeclaration(*origin.recipe, origin.declarations[side.edge], m_loader);
    }

    void report(qsizetype node, Side first, Side second) {
        const std::pair<qsizetype, qsizetype> pair = std::minmax(first.node, second.node);
        if (m_reported.contains(pair))
            return;
        m_reported.insert(pair);
        const QString& name = m_nodes[first.node].name;
        Problem problem{
            "conflict",
            compose("%1 is needed as both %2 (by %3) and %4 (by %5). Only one can be loaded.", name,
                    versionOf(second), pathOf(node, second), versionOf(first), pathOf(node, first)),
            locate(node, second)};
        problem.related.append(
            {locate(node, first), compose("This brings %1 %2.", name, versionOf(first))});
        offerAlignment(problem, node, second, first);
        offerAlignment(problem, node, first, second);
        offerUpgradeFor(problem, node, first, second);
        m_problems.append(problem);
        markPath(node, first);
        markPath(node, second);
    }

    /// Offers the version that the recipe itself asks for, or else the newer version.
    void offerUpgradeFor(Problem& problem, qsizetype node, Side wanted, Side other) const {
        const auto isDirect = [&](Side side) { return stepsOf(node, side).size() <= 1; };
        const auto order =
            compareVersions(m_nodes[wanted.node].version, m_nodes[other.node].version);
        if (isDirect(wanted) == isDirect(other) ? order < 0 : isDirect(other))
            std::swap(wanted, other);
        const Node& old = m_nodes[other.node];
        if (order != 0)
            offerUpgrade(problem, old.name + '/' + old.version, m_nodes[wanted.node].version);
    }

    /// Offers to change the dependency behind one side to a recipe that agrees with the other.
    void offerAlignment(Problem& problem, qsizetype node, Side side, Side other) {
        const Closure::Origin& origin = m_closure.origins[node];
        const Dependency* declaration = side.edge < 0 ? nullptr : origin.declarations[side.edge];
        if (!declaration)
            return;
        const Easyconfig& recipe = *origin.recipe;
        const Identity& kept = m_closure.origins[other.node].recipe->identity;
        const Identity current = m_loader.match(recipe, *declaration).identity;
        for (const Easyconfig* candidate : m_loader.recipesOf(declaration->name)) {
            const Identity& target = candidate->identity;
            const bool agrees =
                target.name == kept.name
                    ? target == kept
                    : m_loader.hierarchy(target.toolchain).contains(providedBy(kept));
            if (!agrees || target == current)
                continue;
            const Editor editor(recipe, m_loader.outline(recipe));
            offer(problem, "Use " + target.toText(),
                  editor.change(*declaration, retargeted(*declaration, target, recipe, m_loader)));
            return;
        }
    }

    Closure& m_closure;
    const QList<Node>& m_nodes;
    EasyconfigLoader& m_loader;
    QHash<QString, int> m_versions;

    /// For each node, the sorted nodes that loading it brings in. Only software that the graph has
    /// in several versions is listed.
    QList<QList<qsizetype>> m_loadedBy;
    QSet<std::pair<qsizetype, qsizetype>> m_reported;
    Problems m_problems;
};

} // namespace

Problems conflictsIn(Closure& closure, EasyconfigLoader& loader) {
    return ConflictSearch(closure, loader).run();
}

} // namespace cairn::easybuild
