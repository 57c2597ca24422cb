#include "ui/graph/graph_tree.h"

#include "core/graph/export.h"
#include "core/graph/paths.h"

#include <QHeaderView>
#include <QTreeWidgetItemIterator>

namespace cairn::ui {
namespace {

enum Column { Name, Version, Need, Standing };

qsizetype nodeOf(const QTreeWidgetItem* item) {
    return item->data(Name, Qt::UserRole).toLongLong();
}

QString needOf(Edge::Kind kind) {
    switch (kind) {
    case Edge::Kind::Run:
        return GraphTree::tr("To run");
    case Edge::Kind::Build:
        return GraphTree::tr("To build");
    case Edge::Kind::Toolchain:
        return GraphTree::tr("As the toolchain");
    }
    std::unreachable();
}

QTreeWidgetItem* childFor(const QTreeWidgetItem* parent, qsizetype node) {
    for (int row = 0; row < parent->childCount(); ++row) {
        if (nodeOf(parent->child(row)) == node)
            return parent->child(row);
    }
    return nullptr;
}

} // namespace

GraphTree::GraphTree(Workspace& workspace, Builds& builds)
    : m_workspace(workspace), m_builds(builds) {
    setAccessibleName(tr("Dependency tree"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setHeaderLabels({tr("Software"), tr("Version"), tr("Needed"), tr("State")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);

    connect(this, &QTreeWidget::itemExpanded, this, &GraphTree::fillChildren);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            m_workspace.selectNode(m_graph.nodes[nodeOf(item)].id);
    });
    connect(&workspace, &Workspace::selectionChanged, this, &GraphTree::showSelection);
    connect(&builds, &Builds::planChanged, this, &GraphTree::showStatuses);
    connect(&builds, &Builds::runChanged, this, &GraphTree::showStatuses);
}

void GraphTree::display(const Graph& graph) {
    clear();
    m_graph = graph;
    showStatuses();
    for (const qsizetype root : graph.roots)
        addRow(invisibleRootItem(), root, {});
    fillChildren(invisibleRootItem());
    if (topLevelItemCount() == 1)
        topLevelItem(0)->setExpanded(true);
    showSelection();
}

void GraphTree::addRow(QTreeWidgetItem* parent, qsizetype node, const QString& need) {
    const Node& shown = m_graph.nodes[node];
    auto* item = new QTreeWidgetItem({shown.name, captionOf(shown), need});
    item->setData(Name, Qt::UserRole, node);
    showStatus(item);
    parent->addChild(item);
}

void GraphTree::fillChildren(QTreeWidgetItem* parent) {
    for (int row = 0; row < parent->childCount(); ++row) {
        QTreeWidgetItem* child = parent->child(row);
        if (child->childCount() > 0)
            continue;
        for (const Edge& edge : std::as_const(m_graph.nodes[nodeOf(child)].edges))
            addRow(child, edge.to, needOf(edge.kind));
    }
}

void GraphTree::showStatus(QTreeWidgetItem* item) const {
    const Status status = m_statuses.value(m_graph.nodes[nodeOf(item)].id);
    item->setIcon(Name, iconOf(status.mark));
    item->setText(Standing, status.text);
}

void GraphTree::showStatuses() {
    if (m_graph.nodes.isEmpty())
        return;
    m_statuses = statusesOf(m_graph, m_builds);
    for (QTreeWidgetItemIterator item(this); *item; ++item)
        showStatus(*item);
}

void GraphTree::showSelection() {
    const qsizetype node = mapped(m_graph.nodes, &Node::id).indexOf(m_workspace.selectedNode());
    if (node < 0 || (currentItem() && nodeOf(currentItem()) == node))
        return;
    QTreeWidgetItem* item = nullptr;
    for (const qsizetype step : pathFromRoots(m_graph, node)) {
        if (item)
            item->setExpanded(true);
        item = childFor(item ? item : invisibleRootItem(), step);
    }
    setCurrentItem(item);
}

} // namespace cairn::ui
