#include "ui/changes/fetch_page.h"

#include "ui/shared/arrange.h"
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
      m_summary(plainLabel()),
      m_graph(textButton(tr("Show in the Graph"))),
      m_model(new TableModel({tr("Effect"), tr("Software")}, this)) {
    m_summary->setAccessibleName(tr("Summary of the fetch"));
    QTableView* table = plainTable(tr("Effect of the fetch"));
    table->setModel(m_model);
    table->horizontalHeader()->hide();
    table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_placeholder = new Placeholder(table);
    QToolButton* dismiss = textButton(tr("Not Now"));
    fill(this,
         {bar({m_summary, m_graph, actionButton(git.fastForward), dismiss}, m_summary),
          m_placeholder},
         m_placeholder);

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
    m_model->setRows(rows);
    m_placeholder->setMessage(rows.isEmpty() ? tr("Nothing that was fetched touches the stack.")
                                             : QString());
}

} // namespace cairn::ui
