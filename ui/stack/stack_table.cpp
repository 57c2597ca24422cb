#include "ui/stack/stack_table.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/stack/stack_rows.h"
#include "ui/stack/version_links.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableView>

#include <ranges>

namespace cairn::ui {

StackTable::StackTable(Workspace& workspace, TickedHosts& hosts, StackUpdates& updates,
                       QAction* addSoftware, const QList<QAction*>& rowActions)
    : remove(new QAction(icon("list-remove"), tr("&Remove from Stack"), this)),
      m_workspace(workspace),
      m_hosts(hosts),
      m_updates(updates),
      m_addSoftware(addSoftware),
      m_model(new TableModel({}, this)),
      m_table(plainTable(tr("Stack"))),
      m_placeholder(new Placeholder(m_table)),
      m_filter(new QLineEdit),
      m_count(clippedLabel()) {
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addActions(rowActions + QList{remove});
    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Interactive);
    header->setStretchLastSection(true);
    header->setSectionsClickable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    m_filter->setAccessibleName(tr("Filter the entries"));
    m_filter->setPlaceholderText(tr("Filter by name, version or state"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(fontMetrics().averageCharWidth() * 38);
    m_count->setForegroundRole(QPalette::PlaceholderText);
    remove->setObjectName("removeFromStack");
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    remove->setEnabled(false);
    fill(this, {bar({m_filter, m_count, makeHostsButton()}, m_count), m_placeholder},
         m_placeholder);
    setFocusProxy(m_table);
    makeLinks(m_table, StackRows::Newer,
              [this](const QModelIndex& cell) { takeNewer(m_model->keyOf(cell).toInt()); });

    for (const auto news : {&Workspace::stackChanged, &Workspace::analysed})
        connect(&workspace, news, this, &StackTable::refresh);
    for (const auto news :
         {&TickedHosts::changed, &TickedHosts::planChanged, &TickedHosts::runChanged})
        connect(&hosts, news, this, &StackTable::refresh);
    connect(&updates, &StackUpdates::stale, this, &StackTable::lookForNewer);
    connect(&updates, &StackUpdates::changed, this, &StackTable::refresh);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &StackTable::refresh);
    connect(m_filter, &QLineEdit::textChanged, this, &StackTable::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &StackTable::showSelection);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &StackTable::takeSelection);
    connect(m_table, &QTableView::pressed, this, &StackTable::entryClicked);
    connect(m_table, &QTableView::activated, this, [this] {
        const StackEntry entry = m_workspace.stackEntries().value(selectedEntries().value(0, -1));
        entry.file ? emit editWanted() : emit placeChosen(entry.location);
    });
    connect(remove, &QAction::triggered, this, [this] {
        const QList<qsizetype> entries = selectedEntries();
        for (const qsizetype entry : entries | std::views::reverse)
            m_workspace.removeFromStack(entry);
        m_table->clearSelection();
    });
}

QWidget* StackTable::makeHostsButton() {
    auto* button = new QPushButton(tr("Host Columns"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setToolTip(tr("Each ticked host gets a column, and Build builds on all of them."));
    connect(menu, &QMenu::aboutToShow, this, [=, this] { listHosts(menu); });
    return button;
}

/// The chosen host always has a column. It is ticked with any other, so that it keeps its column
/// when another host is chosen.
void StackTable::listHosts(QMenu* menu) {
    menu->clear();
    const QString chosen = m_hosts.chosen().host().name();
    for (const HostSettings& host : m_workspace.repositories().configuration().hosts()) {
        QAction* tick = menu->addAction(plainTitle(host.name));
        tick->setCheckable(true);
        tick->setChecked(m_hosts.named(host.name) != nullptr);
        tick->setEnabled(host.name != chosen);
        connect(tick, &QAction::triggered, this, [=, this, name = host.name](bool on) {
            QStringList names = m_hosts.ticked() + QStringList{chosen, name};
            names.removeDuplicates();
            if (!on)
                names.removeAll(name);
            m_hosts.setTicked(names.size() > 1 ? names : QStringList());
        });
    }
}

void StackTable::showEvent(QShowEvent* /*event*/) {
    lookForNewer();
    refresh();
}

void StackTable::lookForNewer() {
    if (isVisible())
        m_updates.look(StackUpdates::Scope::Entries);
}

/// A release that only its makers have is added first.
void StackTable::takeNewer(qsizetype entry) {
    const QString node = m_workspace.resolution().entries.value(entry).nodes.value(0);
    const Update* update = findBy(m_updates.list(), &Update::key, node);
    if (update && update->release)
        emit proposed(m_updates.additionOf(*update));
    else if (update && !update->newer.isEmpty())
        emit upgradeWanted(update->name, update->newer.first());
}

void StackTable::refresh() {
    if (!isVisible() || !m_workspace.stack())
        return;
    const QHeaderView* header = m_table->horizontalHeader();
    StackRows rows{m_workspace.stack()->file().id(),
                   m_workspace.stackEntries(),
                   m_workspace.resolution(),
                   m_updates.list(),
                   {},
                   m_filter->text(),
                   header->sortIndicatorSection(),
                   header->sortIndicatorOrder()};
    const QList<Node>& nodes = rows.resolution.graph.nodes;
    QStringList headings{tr("Software"), tr("Version"), tr("Details"), tr("Newer")};
    if (!nodes.isEmpty())
        headings[StackRows::Flavour] =
            nodes[0].hash.isEmpty() ? tr("Toolchain and suffix") : tr("Variants");
    for (const Builds* builds : m_hosts.all()) {
        headings.append(builds->host().name());
        rows.hosts.append(StackRows::HostColumn::of(*builds));
        if (builds == &m_hosts.chosen())
            rows.hosts.last().entries = rows.resolution.entries;
    }
    m_making.run([=, this](const Background::Turn& turn) {
        turn.publish([this, headings, made = rows.make()] { showRows(headings, made); });
    });
}

void StackTable::showRows(const QStringList& headings, const QList<TableModel::Row>& rows) {
    const bool isLaidOut = m_model->columnCount() == headings.size();
    m_model->setHeadings(headings);
    m_model->setRows(rows);
    for (int column = 0; column < headings.size() && !isLaidOut; ++column) {
        const int characters = QList{24, 16, 34, 18}.value(column, 18);
        m_table->setColumnWidth(column, fontMetrics().averageCharWidth() * characters);
    }
    const qsizetype all = m_workspace.stackEntries().size();
    const QString entries = all == 1 ? tr("1 entry") : tr("%L1 entries").arg(all);
    const QString nodes = counted(m_workspace.resolution().graph.nodes.size(), tr("package"));
    if (rows.size() < all)
        m_count->setText(tr("%L1 of %2").arg(rows.size()).arg(entries));
    else if (m_workspace.resolution().graph.nodes.isEmpty())
        m_count->setText(all > 0 ? entries : QString());
    else
        m_count->setText(tr("%1, %2 with dependencies").arg(entries, nodes));
    if (!rows.isEmpty())
        m_placeholder->setMessage({});
    else if (all > 0)
        m_placeholder->setMessage(tr("No entry matches the filter."));
    else if (!m_workspace.isAnalysisCurrent())
        m_placeholder->setMessage(tr("Reading the stack…"));
    else
        m_placeholder->setMessage(tr("The stack is empty."), m_addSoftware);
    showSelection();
}

/// In the order of the file.
QList<qsizetype> StackTable::selectedEntries() const {
    auto entries =
        mapped(m_table->selectionModel()->selectedRows(),
               [this](const QModelIndex& row) { return qsizetype(m_model->keyOf(row).toInt()); });
    std::ranges::sort(entries);
    return entries;
}

void StackTable::takeSelection() {
    const QList<qsizetype> entries = selectedEntries();
    remove->setEnabled(!entries.isEmpty());
    if (m_isShowingSelection || entries.size() != 1)
        return;
    if (const auto file = m_workspace.stackEntries().value(entries.first()).file)
        m_workspace.select(m_workspace.open(*file));
    else
        m_workspace.selectNode(
            m_workspace.resolution().entries.value(entries.first()).nodes.value(0));
}

/// Rows that the user has selected stay so, as long as one of them may stand for the selection.
void StackTable::showSelection() {
    const Document* selected = m_workspace.selection();
    const QList<StackEntry>& entries = m_workspace.stackEntries();
    const auto mayBeIt = [&](qsizetype entry) {
        const auto file = entries.value(entry).file;
        return !file || !selected || *file == selected->file();
    };
    if (!isVisible() || std::ranges::any_of(selectedEntries(), mayBeIt))
        return;
    const QScopedValueRollback guard(m_isShowingSelection, true);
    const StackEntry* entry =
        selected ? findBy(entries, &StackEntry::file, selected->file()) : nullptr;
    m_table->clearSelection();
    if (entry)
        m_table->setCurrentIndex(m_model->indexOf(QString::number(entry - entries.constData())));
    takeSelection();
}

} // namespace cairn::ui
