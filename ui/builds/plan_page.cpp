#include "ui/builds/plan_page.h"

#include "core/base/lists.h"
#include "ui/builds/status.h"
#include "ui/placeholder.h"
#include "ui/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QVBoxLayout>

namespace cairn::ui {

namespace {

QString builderOf(const PlannedNode& node) {
    if (node.tool.version.isEmpty())
        return node.builder;
    return node.tool.isManaged() ? PlanPage::tr("%1, managed").arg(node.tool.toText())
                                 : node.tool.toText();
}

} // namespace

PlanPage::PlanPage(Workspace& workspace, Builds& builds)
    : m_workspace(workspace),
      m_builds(builds),
      m_model(new TableModel({tr("State"), tr("Module"), tr("Built by"), tr("Why")}, this)),
      m_table(plainTable(tr("Plan"))),
      m_placeholder(new Placeholder(m_table)),
      m_prefix(quietLabel()) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_prefix->setMargin(6);
    m_prefix->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_placeholder, 1);
    layout->addWidget(m_prefix);
    connect(&builds, &Builds::planChanged, this, &PlanPage::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &PlanPage::showSelection);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_table->selectionModel()->hasSelection())
            m_workspace.selectNode(
                m_model->keyOf(m_table->selectionModel()->selectedRows().value(0)));
    });
    refresh();
}

void PlanPage::refresh() {
    const std::optional<Plan>& plan = m_builds.plan();
    m_prefix->setVisible(plan.has_value());
    m_placeholder->setMessage(
        plan ? QString()
             : tr("The plan appears once there is something to build, and it has no errors."));
    if (!plan)
        return;
    m_prefix->setText(
        tr("To use what is installed: module use %1").arg(plan->host.tree.modulePath()));
    m_model->setRows(mapped(plan->nodes, [](const PlannedNode& node) {
        const Status status = statusOf(node);
        return TableModel::Row{node.id,
                               status.mark,
                               {status.text, node.module, builderOf(node), node.reason},
                               node.reason};
    }));
    showSelection();
}

void PlanPage::showSelection() {
    if (const QModelIndex index = m_model->indexOf(m_workspace.selectedNode()); index.isValid())
        m_table->setCurrentIndex(index);
    else
        m_table->clearSelection();
}

} // namespace cairn::ui
