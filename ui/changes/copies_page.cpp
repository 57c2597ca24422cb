#include "ui/changes/copies_page.h"

#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {

CopiesPage::CopiesPage(SiteCopies& copies)
    : m_copies(copies),
      m_model(new TableModel({tr("Copy"), tr("Problem")}, this)),
      m_table(plainTable(tr("Outdated copies"))),
      m_diff(new DiffView(tr("What upstream has changed"))) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    QLabel* summary =
        plainLabel(tr("Upstream has changed these recipes since the site copied them."));
    const auto button = [this](const QString& text, const QString& tip, MergeChoices::Way way) {
        QToolButton* made = textButton(text);
        made->setToolTip(tip);
        connect(made, &QToolButton::clicked, this,
                [this, way] { m_copies.propose(m_model->keyOf(m_table->currentIndex()), way); });
        return made;
    };
    QToolButton* merge = button(tr("Merge…"), tr("Review the copy with upstream's changes in it."),
                                MergeChoices::Way::MarkConflicts);
    QToolButton* keep = button(tr("Keep the Copy…"),
                               tr("Take none of these changes. A comment in the copy notes that."),
                               MergeChoices::Way::KeepCopy);
    QWidget* list = column({bar({summary, merge, keep}, summary), m_table}, m_table);
    QWidget* panes = split(Qt::Vertical, list, 2, m_diff, 3);
    fill(this, {panes}, panes);

    connect(&copies, &SiteCopies::changed, this, &CopiesPage::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &CopiesPage::showSelection);
}

void CopiesPage::refresh() {
    m_model->setRows(mapped(m_copies.outdated(), [](const OutdatedCopy& copy) {
        return TableModel::Row{copy.file.id(),
                               Mark::Warning,
                               {copy.file.title(), copy.toProblem().message},
                               copy.file.id()};
    }));
    if (!m_table->currentIndex().isValid())
        m_table->setCurrentIndex(m_model->index(0, 0));
    showSelection();
}

void CopiesPage::showSelection() {
    m_diff->display(m_copies.outdated().value(m_table->currentIndex().row()).diff,
                    tr("No copy is outdated."));
}

} // namespace cairn::ui
