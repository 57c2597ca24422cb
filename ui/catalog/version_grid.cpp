#include "ui/catalog/version_grid.h"

#include "core/base/text.h"
#include "ui/shared/look.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace cairn::ui {
namespace {

constexpr int fileRole = Qt::UserRole;

/// The system toolchain comes first, then the half-years, then the rest, each newest first.
QStringList generationsAmong(const QList<VersionGrid::Cell>& cells) {
    QStringList generations = mapped(cells, &VersionGrid::Cell::generation);
    generations.removeDuplicates();
    std::ranges::sort(generations,
                      [](const QString& a, const QString& b) { return naturallyBefore(b, a); });
    std::ranges::stable_partition(generations,
                                  [](const QString& name) { return name.left(1).toInt() > 0; });
    std::ranges::stable_partition(generations,
                                  [](const QString& name) { return name == u"system"; });
    return generations;
}

QStandardItem* itemFor(const VersionGrid::Cell& cell, bool isInstalled) {
    const Recipe& recipe = cell.recipe;
    QString text = recipe.flavour.isEmpty() ? recipe.toolchain : recipe.flavour;
    if (!recipe.isReadable() || !recipe.file.name().contains(recipe.version))
        text = recipe.file.name();
    if (!cell.shadowedBy.isEmpty())
        text = VersionGrid::tr("%1, shadowed by %2").arg(text, cell.shadowedBy);
    auto* item = new QStandardItem(text);
    item->setData(recipe.file.id(), fileRole);
    const QString state = isInstalled ? VersionGrid::tr("It is installed.") : QString();
    item->setToolTip(plainTip(
        VersionGrid::tr("%1, from %2. %3").arg(recipe.file.title(), cell.repository, state)));
    item->setAccessibleDescription(state);
    if (isInstalled)
        item->setIcon(iconOf(Mark::Done));
    return item;
}

} // namespace

VersionGrid::VersionGrid(Workspace& workspace)
    : m_workspace(workspace), m_model(new QStandardItemModel(this)) {
    makePlain(this, tr("Versions and toolchains"));
    setModel(m_model);
    setShowGrid(true);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectItems);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->show();
    verticalHeader()->setHighlightSections(false);
    connect(&workspace, &Workspace::selectionChanged, this, &VersionGrid::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& now) {
                if (const QString file = now.indexes().value(0).data(fileRole).toString();
                    !file.isEmpty())
                    m_workspace.select(m_workspace.open(Location{file}));
            });
}

/// Two recipes for one place, such as those for two compilers, give the version another row.
void VersionGrid::display(const QList<Cell>& cells, const QSet<QString>& installed) {
    const QStringList generations = generationsAmong(cells);
    QList<Cell> sorted = cells;
    std::ranges::stable_sort(sorted, [](const Cell& a, const Cell& b) {
        return naturallyBefore(b.recipe.version, a.recipe.version);
    });
    selectionModel()->clear();
    m_model->setRowCount(0);
    m_model->setColumnCount(0);
    m_model->setHorizontalHeaderLabels(generations);
    QStringList versions;
    for (const Cell& cell : std::as_const(sorted)) {
        const int column = static_cast<int>(generations.indexOf(cell.generation));
        int row =
            static_cast<int>(std::ranges::find(versions, cell.recipe.version) - versions.begin());
        while (m_model->item(row, column))
            ++row;
        if (row == versions.size())
            versions.append(cell.recipe.version);
        m_model->setItem(row, column, itemFor(cell, installed.contains(cell.recipe.module)));
    }
    m_model->setVerticalHeaderLabels(versions);
    showSelection();
}

void VersionGrid::showSelection() {
    const QString selected =
        m_workspace.selection() ? m_workspace.selection()->file().id() : QString();
    for (int column = 0; column < m_model->columnCount() && m_model->rowCount() > 0; ++column) {
        for (const QModelIndex& cell :
             m_model->match(m_model->index(0, column), fileRole, selected, 1, Qt::MatchExactly))
            setCurrentIndex(cell);
    }
    executeDelayedItemsLayout();
    scrollTo(currentIndex());
}

void VersionGrid::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    showSelection();
}

} // namespace cairn::ui
