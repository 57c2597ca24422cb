#include "core/easybuild/author/upgraded_nodes.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/author/rewriting.h"
#include "core/easybuild/author/suffixes.h"

namespace cairn::easybuild {
namespace {

class NodeSelection {
public:
    NodeSelection(const Graph& graph, EasyconfigLoader& loader)
        : m_graph(graph), m_loader(loader) {}

    Result<> select(const QString& key, const QString& version) {
        const QString software = softwareIn(key);
        if (isToolchainName(software))
            return failure("usage", compose("%1 is a toolchain. `cairn bump` moves a stack to "
                                            "another toolchain.",
                                            software));
        const QList<Node> namesakes =
            filtered(m_graph.nodes, [&](const Node& node) { return node.name == software; });
        const auto isOnLine = [&](const Node& node) {
            return isSameLine(software, node.version, version);
        };
        const bool keepsToLine = key == software && std::ranges::any_of(namesakes, isOnLine);
        for (const Node& node : namesakes) {
            if (node.version == version) {
                result.versions.insert(node.id, version);
                continue;
            }
            if (!keyNames(key, node.name, node.version))
                continue;
            if (isBootstrap(node))
                keep(node, "only the compiler is built with it.");
            else if (keepsToLine && !isOnLine(node))
                keep(node, compose("it is on another line of releases. To move it, name it as "
                                   "%1/%2.",
                                   software, node.version));
            else
                result.versions.insert(node.id, version);
        }
        return {};
    }

    /// Repeats until no more is added, since sharing works in both directions.
    void addSharers() {
        for (qsizetype known = -1; known != result.versions.size();) {
            known = result.versions.size();
            for (const Node& node : m_graph.nodes) {
                for (const Edge& edge : node.edges)
                    share(node, m_graph.nodes[edge.to]);
            }
        }
    }

    UpgradedNodes result;

private:
    void keep(const Node& node, const QString& reason) {
        result.hints.append({"not-upgraded",
                             compose("%1 stays, because %2", node.module, reason),
                             {node.file ? node.file->id() : QString()},
                             Severity::Hint});
    }

    bool isToolchainName(const QString& software) const {
        const auto buildsWithIt = [&](const Node& node) {
            return std::ranges::any_of(node.edges, [&](const Edge& edge) {
                return edge.kind == Edge::Kind::Toolchain &&
                       m_graph.nodes[edge.to].name == software;
            });
        };
        return ToolchainKind::named(software) || std::ranges::any_of(m_graph.nodes, buildsWithIt);
    }

    static bool hasToolchain(const Node& node) {
        return findBy(node.edges, &Edge::kind, Edge::Kind::Toolchain) != nullptr;
    }

    /// A compiler is built with system copies of binutils, zlib and the like, and then builds the
    /// same software again. So a system copy is taken for a bootstrap copy if it has such a twin.
    bool isBootstrap(const Node& node) const {
        const auto isTwin = [&](const Node& other) {
            return other.name == node.name && hasToolchain(other);
        };
        const auto isIt = [&](qsizetype root) { return m_graph.nodes[root].id == node.id; };
        return node.file && !hasToolchain(node) && std::ranges::any_of(m_graph.nodes, isTwin) &&
               std::ranges::none_of(m_graph.roots, isIt);
    }

    void share(const Node& user, const Node& used) {
        QHash<QString, QString>& versions = result.versions;
        if (!user.file || user.version != used.version || isBootstrap(used) ||
            versions.contains(user.id) == versions.contains(used.id))
            return;
        const Easyconfig& recipe = m_loader.load(*user.file);
        const Dependency* dependency = findBy(recipe.dependencies, &Dependency::name, used.name);
        if (!dependency || !sharesItsVersion(recipe, *dependency, m_loader))
            return;
        const QString version = versions.value(user.id, versions.value(used.id));
        versions.insert(user.id, version);
        versions.insert(used.id, version);
    }

    const Graph& m_graph;
    EasyconfigLoader& m_loader;
};

} // namespace

Result<UpgradedNodes> UpgradedNodes::of(const Upgrade& upgrade, EasyconfigLoader& loader) {
    NodeSelection selection(upgrade.graph, loader);
    for (const auto& [key, version] : upgrade.versions.asKeyValueRange())
        CAIRN_TRY(selection.select(key, version));
    selection.addSharers();
    return selection.result;
}

} // namespace cairn::easybuild
