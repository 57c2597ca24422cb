#include "ui/builds/plan_page.h"

#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/status.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>

namespace cairn::ui {
namespace {

QString builderOf(const PlannedNode& node) {
    if (node.tool.version.isEmpty())
        return node.builder;
    return node.tool.isManaged() ? PlanPage::tr("%1, managed").arg(node.tool.toText())
                                 : node.tool.toText();
}

QString totalsOf(const Builds* builds) {
    const std::optional<PlanOverview>& plan = builds->plan();
    if (!plan)
        return PlanPage::tr("%1: no plan yet").arg(builds->host().name());
    QStringList parts;
    using enum PlannedNode::Action;
    for (const auto action : {Build, Rebuild, FromCache, KeepOutOfDate, Keep, External, Skip}) {
        if (const qsizetype count = plan->count(action))
            parts.append(QString::number(count) + ' ' +
                         statusOf(PlannedNode{.action = action}).text.toLower());
    }
    const QString& last = plan->updatedLast;
    return builds->host().name() + ": " + parts.join(", ") +
           (last.isEmpty() ? "" : PlanPage::tr(". The last job updates the %1.").arg(last));
}

} // namespace

PlanPage::PlanPage(Workspace& workspace, TickedHosts& hosts, QAction* addSoftware)
    : m_workspace(workspace),
      m_hosts(hosts),
      m_addSoftware(addSoftware),
      m_model(new TableModel({tr("State"), tr("Module"), tr("Built by"), tr("Why")}, this)),
      m_table(plainTable(tr("Plan"))),
      m_placeholder(new Placeholder(m_table)),
      m_totals(plainLabel()),
      m_prefix(quietLabel()) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_totals->setAccessibleName(tr("Totals of the plan"));
    m_totals->setMargin(gap);
    m_prefix->setMargin(gap);
    m_prefix->setMinimumWidth(1);
    m_prefix->setTextInteractionFlags(Qt::TextSelectableByMouse);
    fill(this, {m_totals, m_placeholder, m_prefix}, m_placeholder);
    setFocusProxy(m_table);

    for (const auto news :
         {&TickedHosts::changed, &TickedHosts::planChanged, &TickedHosts::runChanged})
        connect(&hosts, news, this, &PlanPage::refresh);
    connect(&workspace, &Workspace::stackChanged, this, &PlanPage::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &PlanPage::showSelection);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_table->selectionModel()->hasSelection())
            m_workspace.selectNode(
                m_model->keyOf(m_table->selectionModel()->selectedRows().value(0)));
    });
}

void PlanPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PlanPage::refresh() {
    if (!isVisible())
        return;
    const Builds& chosen = m_hosts.chosen();
    const std::optional<PlanOverview>& plan = chosen.plan();
    m_totals->setVisible(plan.has_value());
    m_prefix->setVisible(plan.has_value());
    if (plan)
        m_placeholder->setMessage({});
    else if (m_workspace.stackEntries().isEmpty())
        m_placeholder->setMessage(tr("There is nothing to build yet."), m_addSoftware);
    else
        m_placeholder->setMessage(tr("The plan appears once nothing stands in the way."));
    if (!plan)
        return;
    m_totals->setText(mapped(m_hosts.all(), totalsOf).join('\n'));
    m_prefix->setText(tr("To use what is installed: %1").arg(plan->usage));
    const auto statuses = statusesOf(plan->nodes, chosen.run());
    m_model->setRows(mapped(plan->nodes, [&](const PlannedNode& node) {
        const Status status = statuses[node.id];
        return TableModel::Row{node.id,
                               status.mark,
                               {status.text, node.module, builderOf(node), node.reason},
                               node.reason};
    }));
    if (!m_table->selectionModel()->hasSelection())
        showSelection();
}

void PlanPage::showSelection() {
    if (!isVisible())
        return;
    if (const QModelIndex index = m_model->indexOf(m_workspace.selectedNode()); index.isValid())
        m_table->setCurrentIndex(index);
    else
        m_table->clearSelection();
}

} // namespace cairn::ui
