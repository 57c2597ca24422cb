#include "ui/hosts/equipment_page.h"

#include "core/workspace/queries/hosts.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QTableView>

namespace cairn::ui {

EquipmentPage::EquipmentPage(Workspace& workspace)
    : m_workspace(workspace),
      m_model(new TableModel({tr("Software"), tr("Version"), tr("Where it is known from")}, this)) {
    QTableView* table = plainTable(tr("Compilers and externals"));
    table->setModel(m_model);
    table->horizontalHeader()->setStretchLastSection(true);
    m_placeholder = new Placeholder(table);
    fill(this, {m_placeholder}, m_placeholder);
    connect(&workspace, &Workspace::analysed, this, &EquipmentPage::refresh);
}

void EquipmentPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void EquipmentPage::refresh() {
    if (!isVisible())
        return;
    const QList<HostSoftware> found = compilersIn(m_workspace.facts());
    QList<TableModel::Row> rows = mapped(found, [](const HostSoftware& one) {
        return TableModel::Row{
            one.name, {}, {one.name, one.version, tr("It was found in %1.").arg(one.prefix)}};
    });
    for (const Node& node : m_workspace.resolution().graph.nodes) {
        const HostSoftware* same = findBy(found, &HostSoftware::name, node.name);
        if (node.state == Node::State::External && (!same || same->version != node.version))
            rows.append(
                {node.id, {}, {node.name, node.version, tr("The stack takes it from the host.")}});
    }
    m_model->setRows(rows);
    m_placeholder->setMessage(rows.isEmpty() ? tr("No compiler has been found on this host.")
                                             : QString());
}

} // namespace cairn::ui
