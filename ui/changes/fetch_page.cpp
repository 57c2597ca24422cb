#include "ui/changes/fetch_page.h"

#include "ui/changes/culprit_pane.h"
#include "ui/shared/arrange.h"
#include "ui/shared/offer_bar.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {

FetchPage::FetchPage(GitActions& git)
    : m_git(git),
      m_bisection(*git.remotes, this),
      m_summary(plainLabel()),
      m_graph(textButton(tr("Show in the Graph"))),
      m_model(new TableModel({tr("Effect"), tr("Software")}, this)),
      m_table(plainTable(tr("Effect of the fetch"))),
      m_offer(new OfferBar(tr("Offer to find the commit"))),
      m_placeholder(new Placeholder(m_table)) {
    m_summary->setAccessibleName(tr("Summary of the fetch"));
    m_table->setModel(m_model);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    QToolButton* dismiss = textButton(tr("Not Now"));
    QWidget* panes = split(Qt::Vertical, m_placeholder, 1, new CulpritPane(m_bisection), 2);
    fill(this,
         {bar({m_summary, m_graph, actionButton(git.fastForward), dismiss}, m_summary), m_offer,
          panes},
         panes);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &FetchPage::offerSearch);
    connect(git.remotes, &Remotes::impactChanged, this, &FetchPage::refresh);
    connect(git.changes, &Changes::changed, this, &FetchPage::refresh);
    connect(dismiss, &QToolButton::clicked, git.remotes, &Remotes::dismissImpact);
    connect(m_graph, &QToolButton::clicked, this,
            [this] { emit graphWanted(m_git.remotes->impact()->comparison); });
}

void FetchPage::refresh() {
    const FetchImpact impact = m_git.remotes->impact().value_or(FetchImpact());
    const QStringList behind =
        mapped(filtered(m_git.changes->statuses(), &RepositoryStatus::isBehind),
               [](const RepositoryStatus& s) { return s.settings.name + ": " + s.toText() + '.'; });
    m_summary->setText(behind.isEmpty() ? tr("No branch is behind.") : behind.join('\n'));
    m_graph->setEnabled(!impact.comparison.isEmpty());
    QList<TableModel::Row> rows;
    const auto add = [&](Mark mark, const QString& word, const QStringList& items) {
        for (const QString& item : items)
            rows.append({word + item, mark, {word, item}, item});
    };
    add(Mark::Error, tr("New error"), mapped(impact.errors, &Problem::message));
    add(Mark::Changed, tr("Changed"), impact.comparison.changed);
    add(Mark::Added, tr("Added"), impact.comparison.added);
    add(Mark::Removed, tr("Removed"), impact.comparison.removed);
    add(Mark::Hint, tr("Newer version"), impact.newer);
    add(Mark::ToDo, tr("To build again"), impact.rebuilt);
    m_nodes.clear();
    QStringList items = impact.comparison.changed;
    // A graph that has lost its solution seems to have lost all of its nodes.
    if (impact.errors.isEmpty())
        items += impact.comparison.added + impact.comparison.removed;
    for (const QString& item : std::as_const(items))
        m_nodes.insert(item, item.section(' ', 0, 0));
    for (const Problem& error : impact.errors)
        m_nodes.insert(error.message, {});
    m_model->setRows(rows);
    if (!m_table->currentIndex().isValid())
        m_table->setCurrentIndex(m_model->index(0, 0));
    offerSearch();
    m_placeholder->setMessage(rows.isEmpty() ? tr("Nothing that was fetched touches the stack.")
                                             : QString());
}

void FetchPage::offerSearch() {
    const QString item = m_table->currentIndex().siblingAtColumn(1).data().toString();
    if (m_nodes.isEmpty())
        m_offer->hide();
    if (!m_nodes.contains(item))
        return;
    const QString node = m_nodes[item];
    m_offer->offer(node.isEmpty() ? tr("One of the new commits has broken the stack.")
                                  : tr("One of the new commits has changed %1.").arg(node),
                   {{tr("Find the Commit"), [this, node] { m_bisection.start(node); }}});
}

} // namespace cairn::ui
