#include "ui/catalog/impact_pane.h"

#include "core/base/text.h"
#include "core/workspace/queries/impact.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QVBoxLayout>

namespace cairn::ui {

ImpactPane::ImpactPane(Workspace& workspace)
    : m_workspace(workspace),
      m_summary(clippedLabel()),
      m_model(new TableModel({tr("Recipe"), tr("How"), tr("Where")}, this)) {
    QTableView* table = plainTable(tr("Dependents in the catalog"));
    table->setModel(m_model);
    table->horizontalHeader()->hide();
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_placeholder = new Placeholder(table);
    m_summary->setAccessibleName(tr("Summary of the impact"));
    m_summary->setContentsMargins(gap, gap, gap, gap);
    fill(this, {m_summary, m_placeholder}, m_placeholder);
    setFocusProxy(table);

    connect(&workspace, &Workspace::selectionChanged, this, &ImpactPane::refresh);
    connect(&workspace, &Workspace::graphChanged, this, &ImpactPane::refresh);
    connect(&workspace.repositories(), &Repositories::opened, this, [this] {
        m_known.reset();
        refresh();
    });
    connect(table, &QTableView::activated, this, [this](const QModelIndex& row) {
        m_workspace.select(m_workspace.open(Location{m_model->keyOf(row)}));
    });
}

void ImpactPane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ImpactPane::refresh() {
    m_working.cancel();
    if (!isVisible())
        return;
    const Document* selected = m_workspace.selection();
    const Snapshot saved = m_workspace.repositories().snapshot().withFacts(m_workspace.facts());
    const auto known =
        selected && m_known &&
                &saved.ecosystemOf(m_knownFor) == &saved.ecosystemOf(selected->file())
            ? m_known
            : nullptr;
    if (!known) {
        m_summary->hide();
        m_placeholder->setMessage(
            selected ? tr("Reading the catalog…")
                     : tr("Pick a recipe to see what in the catalog depends on it."));
    }
    if (!selected)
        return;
    m_working.run([=, this, make = m_workspace.snapshotMaker(selected),
                   file = selected->file()](const Background::Turn& turn) {
        const auto all = known ? known
                               : std::make_shared<const Dependents>(
                                     dependentsAmongThoseLike(file, saved.withStop(turn.stop)));
        const auto recipe = make().withStop(turn.stop).describe(file, RecipeFormat::Detail::Needs);
        turn.publish([=, this, found = all->of(recipe.value_or(Recipe()))] {
            m_known = all;
            m_knownFor = file;
            display(file.title(), found);
            if (!recipe)
                m_placeholder->setMessage(toText(recipe.error()));
        });
    });
}

void ImpactPane::display(const QString& title, QList<Dependents::Dependent> found) {
    QSet<QString> inGraph;
    for (const Node& node : filtered(m_workspace.resolution().graph.nodes, &Node::file))
        inGraph.insert(node.file->id());
    const auto isInGraph = [&](const Dependents::Dependent& one) {
        return inGraph.contains(one.file.id());
    };
    const auto others = std::ranges::stable_partition(found, isInGraph);
    m_summary->setText(
        tr("%1 may need %2: %L3 directly, and %L4 in this graph.")
            .arg(counted(found.size(), tr("recipe")), title)
            .arg(std::ranges::count(found, QString(), &Dependents::Dependent::through))
            .arg(found.size() - std::ssize(others)));
    m_summary->setVisible(!found.isEmpty());
    m_model->setRows(mapped(found, [&](const Dependents::Dependent& one) {
        return TableModel::Row{
            one.file.id(),
            {},
            {one.file.title(),
             one.through.isEmpty() ? tr("directly") : tr("through %1").arg(one.through),
             isInGraph(one) ? tr("in this graph") : QString()},
            one.file.id()};
    }));
    m_placeholder->setMessage(found.isEmpty() ? tr("No recipe of the catalog needs %1.").arg(title)
                                              : QString());
}

} // namespace cairn::ui
