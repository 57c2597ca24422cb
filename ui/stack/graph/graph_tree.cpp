#include "ui/stack/graph/graph_tree.h"

#include "core/graph/export.h"
#include "core/graph/paths.h"

#include <QHeaderView>

namespace cairn::ui {
namespace {

enum Column { Name, Version, Need, RepositoryStatus };

qsizetype nodeOf(const QStandardItem* item) {
    return item->data().toLongLong();
}

QString needOf(Edge::Kind kind) {
    switch (kind) {
    case Edge::Kind::Run:
        return GraphTree::tr("Run");
    case Edge::Kind::Build:
        return GraphTree::tr("Build");
    case Edge::Kind::Toolchain:
        return GraphTree::tr("Toolchain");
    }
    std::unreachable();
}

QStandardItem* childFor(const QStandardItem* parent, qsizetype node) {
    for (int row = 0; row < parent->rowCount(); ++row) {
        if (nodeOf(parent->child(row)) == node)
            return parent->child(row);
    }
    return nullptr;
}

} // namespace

GraphTree::GraphTree(Workspace& workspace, Builds& builds)
    : m_workspace(workspace), m_builds(builds), m_model(new QStandardItemModel(this)) {
    setAccessibleName(tr("Dependency tree"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setEditTriggers(NoEditTriggers);
    m_model->setHorizontalHeaderLabels(
        {tr("Software"), tr("Version"), tr("Dependency"), tr("State")});
    setModel(m_model);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);

    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { fillChildren(m_model->itemFromIndex(index)); });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (currentNode() >= 0)
            m_workspace.selectNode(m_graph.nodes[currentNode()].id);
    });
    connect(&workspace, &Workspace::selectionChanged, this, &GraphTree::showSelection);
    connect(&builds, &Builds::planChanged, this, &GraphTree::showStatuses);
    connect(&builds, &Builds::runChanged, this, &GraphTree::showStatuses);
}

void GraphTree::display(const FilteredGraph& shown) {
    selectionModel()->clear(); // Or else removing the current row would select the next.
    m_rows.clear();
    m_model->setRowCount(0);
    m_shown = shown;
    showStatuses();
    for (const qsizetype root : m_graph.roots)
        addRow(m_model->invisibleRootItem(), root, {});
    fillChildren(m_model->invisibleRootItem());
    if (m_model->rowCount() == 1)
        expand(m_model->index(0, Name));
    showSelection();
}

void GraphTree::addRow(QStandardItem* parent, qsizetype node, const QString& need) {
    const Node& ofRow = m_graph.nodes[node];
    const auto row = mapped(QStringList{ofRow.name, captionOf(ofRow), need, {}},
                            [](const QString& text) { return new QStandardItem(text); });
    row[Name]->setData(node);
    parent->appendRow(row);
    showStatus(m_rows.emplace_back(row[Name]));
}

void GraphTree::fillChildren(QStandardItem* parent) {
    for (int row = 0; row < parent->rowCount(); ++row) {
        QStandardItem* child = parent->child(row);
        if (child->hasChildren())
            continue;
        for (const Edge& edge : std::as_const(m_graph.nodes[nodeOf(child)].edges))
            addRow(child, edge.to, needOf(edge.kind));
    }
}

void GraphTree::showStatus(QStandardItem* item) {
    const Status status = m_statuses.value(m_graph.nodes[nodeOf(item)].id);
    item->setIcon(iconOf(status.mark));
    m_model->setData(item->index().siblingAtColumn(RepositoryStatus), status.text);
}

QString GraphTree::asker() const {
    const QStandardItem* item = m_model->itemFromIndex(currentIndex().parent());
    return item ? m_graph.nodes[nodeOf(item)].id : QString();
}

/// -1 if no row is current.
qsizetype GraphTree::currentNode() const {
    const QStandardItem* item = m_model->itemFromIndex(currentIndex().siblingAtColumn(Name));
    return item ? nodeOf(item) : -1;
}

void GraphTree::showStatuses() {
    if (m_graph.nodes.isEmpty())
        return;
    m_statuses = statusesOf(m_shown, m_graph, m_builds);
    for (QStandardItem* item : std::as_const(m_rows))
        showStatus(item);
}

void GraphTree::showSelection() {
    const qsizetype node = mapped(m_graph.nodes, &Node::id).indexOf(m_workspace.selectedNode());
    if (node < 0 || currentNode() == node)
        return;
    QStandardItem* item = m_model->invisibleRootItem();
    for (const qsizetype step : pathFromRoots(m_graph, node)) {
        expand(item->index());
        item = childFor(item, step);
    }
    setCurrentIndex(item->index());
}

} // namespace cairn::ui
