#include "ui/catalog/history_pane.h"

#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/table_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

namespace cairn::ui {
namespace {

enum Kind { Commits, Revisions, Versions };

} // namespace

HistoryPane::HistoryPane(Workspace& workspace)
    : m_workspace(workspace),
      m_kind(new QComboBox),
      m_hint(clippedLabel()),
      m_model(new TableModel({tr("Name"), tr("Who"), tr("What")}, this)),
      m_table(plainTable(tr("History"))),
      m_placeholder(new Placeholder(m_table)),
      m_diff(new DiffView(tr("Diff of the history"))) {
    m_kind->setAccessibleName(tr("What to compare"));
    m_kind->addItems({tr("Commits"), tr("Branches and tags"), tr("Other versions")});
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
    QWidget* panes = split(Qt::Vertical, m_placeholder, 2, m_diff, 3);
    fill(this, {bar({m_kind, m_hint}, m_hint), panes}, panes);
    setFocusProxy(m_kind);

    connect(m_kind, &QComboBox::currentIndexChanged, this, &HistoryPane::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &HistoryPane::refresh);
    connect(&workspace.repositories(), &Repositories::indexed, this, &HistoryPane::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &HistoryPane::compare);
}

void HistoryPane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void HistoryPane::refresh() {
    m_listing.cancel();
    if (!isVisible())
        return;
    const Document* selected = m_workspace.selection();
    if (!selected)
        return display({}, tr("Pick a recipe to see its history."));
    const RecipeFile& file = selected->file();
    if (m_kind->currentIndex() == Revisions)
        display(revisionsOf(file), tr("It is in no git repository."));
    else if (m_kind->currentIndex() == Versions)
        display(versionsOf(file), tr("There is no other recipe of this software."));
    else
        listCommits(file);
}

void HistoryPane::listCommits(const RecipeFile& file) {
    display({}, tr("Reading the history…"));
    m_listing.run([this, file](const Background::Turn& turn) {
        const auto commits = historyOf(file, turn.stop);
        QList<Item> items = mapped(commits.value_or(QList<Commit>()), [&](const Commit& commit) {
            return Item{{commit.time.date().toString(Qt::ISODate) + "  " + abbreviated(commit.id),
                         commit.author, commit.summary},
                        {file, commit.id},
                        {file, commit.id + '^'},
                        {file, commit.id}};
        });
        if (!items.isEmpty())
            items.last().before = {};
        turn.publish([this, items, inGit = commits.has_value()] {
            display(items, inGit ? tr("It has not been committed yet.")
                                 : tr("It is in no git repository."));
        });
    });
}

QList<HistoryPane::Item> HistoryPane::revisionsOf(const RecipeFile& file) const {
    const Repositories::Entry* holder = m_workspace.repositories().holding(file);
    return mapped(holder ? holder->revisions : QStringList(), [&](const QString& revision) {
        return Item{{revision}, {file, revision}, {file, revision}, {file}};
    });
}

QList<HistoryPane::Item> HistoryPane::versionsOf(const RecipeFile& file) const {
    QString name;
    const QList<Repositories::Entry> entries =
        filtered(m_workspace.repositories().entries(), &Repositories::Entry::index);
    const auto isIt = [&](const Recipe& recipe) {
        return recipe.file.name() == file.name() && recipe.file == file;
    };
    for (const Repositories::Entry& entry : entries) {
        if (const Recipe* own = findBy(entry.index->recipes(), isIt, true))
            name = own->name;
    }
    if (name.isEmpty())
        name = m_workspace.selectedRecipe().value_or(Recipe()).name;
    QList<Item> items;
    for (const Repositories::Entry& entry : entries) {
        for (const Recipe& other : entry.index->recipes()) {
            if (other.name == name && other.file != file)
                items.append({{other.file.title(), entry.settings.name},
                              {other.file},
                              {other.file},
                              {file}});
        }
    }
    return items;
}

void HistoryPane::display(const QList<Item>& items, const QString& ifNone) {
    m_table->clearSelection();
    m_items = items;
    m_model->setRows(mapped(items, [](const Item& item) {
        return TableModel::Row{item.cells.first(), {}, item.cells, item.cells.join('\n')};
    }));
    m_placeholder->setMessage(items.isEmpty() ? ifNone : QString());
    m_hint->setText(items.size() > 1 ? tr("Pick two with Ctrl to see what lies between them.")
                                     : QString());
    m_table->selectRow(0);
    compare();
}

/// The rows are newest first.
void HistoryPane::compare() {
    const QList<int> rows = mapped(m_table->selectionModel()->selectedRows(), &QModelIndex::row);
    if (rows.isEmpty()) {
        m_comparing.cancel();
        return m_diff->setMessage(tr("A row shows its diff here."));
    }
    const Item& newer = m_items[std::ranges::min(rows)];
    const Item& older = m_items[std::ranges::max(rows)];
    m_comparing.run(
        [this, make = m_workspace.snapshotMaker(),
         before = rows.size() == 1 ? newer.before : older.edition,
         after = rows.size() == 1 ? newer.after : newer.edition](const Background::Turn& turn) {
            turn.publish([this, diff = diffBetween(before, after, make())] {
                m_diff->display(diff, tr("The texts are the same."));
            });
        });
}

} // namespace cairn::ui
