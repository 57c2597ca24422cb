#include "core/spack/solve/prebuilt_selection.h"

#include "core/base/json.h"
#include "core/base/lists.h"

#include <ranges>

namespace cairn::spack {
namespace {

constexpr qsizetype mostAlike = 8;

class PrebuiltSelection {
public:
    using Nodes = QList<const FixedNode*>;

    const Nodes& selected() const { return m_selected; }

    void take(const FixedNode* node) {
        if (m_taken.contains(node))
            return;
        m_taken.insert(node);
        m_selected.append(node);
        for (const FixedEdge& edge : filtered(node->edges, &FixedEdge::binds))
            take(edge.to);
    }

    /// Dependents go first, because they decide which of their dependencies are worth having.
    void takeSomeOfEachKind(const Nodes& nodes) {
        std::map<int, Nodes> kinds;
        for (const FixedNode* node : nodes)
            kinds[kindOf(*node)].append(node);
        // A kind is numbered after the kinds of its dependencies.
        for (const auto& [kind, alike] : kinds | std::views::reverse) {
            auto ranked = mapped(
                alike, [&](const FixedNode* node) { return std::pair(untakenAt(*node), node); });
            std::ranges::stable_sort(ranked, {}, &decltype(ranked)::value_type::first);
            for (const auto& [untaken, node] : ranked.mid(0, mostAlike))
                take(node);
        }
    }

private:
    /// Counts the node and its direct dependencies, as far as they have not been taken.
    qsizetype untakenAt(const FixedNode& node) const {
        const auto isUntaken = [&](const FixedEdge& edge) {
            return edge.binds() && !m_taken.contains(edge.to);
        };
        return m_taken.contains(&node) ? 0 : 1 + std::ranges::count_if(node.edges, isUntaken);
    }

    int kindOf(const FixedNode& node) {
        if (const auto known = m_kindOfNode.constFind(&node); known != m_kindOfNode.constEnd())
            return *known;
        QStringList facts{
            node.externalNode ? node.identity() : node.name, node.attributes.version.text(),
            node.platform.os, node.platform.target,
            QString::fromUtf8(jsonLine(node.prebuilt->record["parameters"].toObject()))};
        for (const FixedEdge& edge : node.edges)
            facts << edge.virtuals
                  << (edge.binds() ? QString::number(kindOf(*edge.to))
                                   : edge.to->name + '@' + edge.to->attributes.version.text());
        const int kind = m_kinds.value(facts, static_cast<int>(m_kinds.size()));
        m_kinds[facts] = kind;
        return m_kindOfNode[&node] = kind;
    }

    Nodes m_selected;
    QSet<const FixedNode*> m_taken;
    QHash<QStringList, int> m_kinds;
    QHash<const FixedNode*, int> m_kindOfNode;
};

} // namespace

QList<const FixedNode*> selectPrebuilt(SitePackages& sitePackages, const QStringList& names) {
    PrebuiltSelection selection;
    QList<const FixedNode*> crowded;
    for (const QString& name : names) {
        const QList<const FixedNode*>& nodes = sitePackages.reusable().named(name);
        for (const FixedNode* node : nodes) {
            if (nodes.size() <= mostAlike || sitePackages.reusable().isOfStack(*node))
                selection.take(node);
            else
                crowded.append(node);
        }
    }
    selection.takeSomeOfEachKind(crowded);
    return selection.selected();
}

} // namespace cairn::spack
