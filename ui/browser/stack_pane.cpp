#include "ui/browser/stack_pane.h"

#include "ui/placeholder.h"
#include "ui/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {

StackPane::StackPane(Workspace& workspace, const QList<QAction*>& actions)
    : m_workspace(workspace),
      m_model(new TableModel({tr("Recipe")}, this)),
      m_table(plainTable(tr("Stack"))),
      m_placeholder(new Placeholder(m_table)),
      m_title(plainLabel()),
      m_remove(new QAction(icon("list-remove"), tr("&Remove from Stack"), this)) {
    m_table->setModel(m_model);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->addAction(m_remove);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_remove->setObjectName("removeFromStack");
    m_remove->setShortcut(QKeySequence::Delete);
    m_remove->setShortcutContext(Qt::WidgetShortcut);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 4, 4);
    top->addWidget(m_title, 1);
    for (QAction* action : actions + QList{m_remove}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_placeholder);
    setFocusProxy(m_table);

    connect(&workspace, &Workspace::stackChanged, this, &StackPane::refresh);
    connect(&workspace, &Workspace::analysed, this, &StackPane::takeErrors);
    connect(&workspace, &Workspace::documentSaved, this, &StackPane::refresh);
    // Queued, since picking a row passes through other selections on the way to its own.
    connect(&workspace, &Workspace::selectionChanged, this, &StackPane::dropStaleRow,
            Qt::QueuedConnection);
    connect(m_remove, &QAction::triggered, this,
            [this] { m_workspace.removeFromStack(currentEntry()); });
    connect(m_table, &QTableView::doubleClicked, this, [this] {
        emit placeChosen(m_workspace.stackEntries().value(currentEntry()).location);
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        m_remove->setEnabled(currentEntry() >= 0);
        if (const auto file = m_workspace.stackEntries().value(currentEntry()).file) {
            m_workspace.setSubject(m_workspace.stack());
            m_workspace.select(m_workspace.open(*file));
        }
    });
    refresh();
}

int StackPane::currentEntry() const {
    return m_table->selectionModel()->selectedRows().value(0).row();
}

void StackPane::dropStaleRow() {
    const auto file = m_workspace.stackEntries().value(currentEntry()).file;
    if (file && m_workspace.selection() && m_workspace.selection()->file() != *file)
        m_table->clearSelection();
}

void StackPane::takeErrors() {
    const Document* stack = m_workspace.stack();
    if (!stack || stack != m_workspace.subject())
        return;
    m_errors = filtered(m_workspace.resolution().problems, [&](const Problem& problem) {
        return problem.severity == Severity::Error && problem.location.file == stack->file().id();
    });
    refresh();
}

void StackPane::refresh() {
    const Document* stack = m_workspace.stack();
    m_title->setText(stack ? stack->file().name() : QString());
    m_title->setToolTip(stack ? plainTip(stack->file().id()) : QString());
    m_model->setRows(mapped(m_workspace.stackEntries(), [this](const StackEntry& entry) {
        const auto isAboutIt = [whole = entry.location.span](const Problem& problem) {
            const Span part = problem.location.span;
            return whole.begin <= part.begin && part.begin < whole.end;
        };
        if (const Problem* error = findBy(m_errors, isAboutIt, true))
            return TableModel::Row{entry.target, Mark::Error, {entry.target}, error->message};
        return TableModel::Row{
            entry.target, {}, {entry.target}, entry.file ? entry.file->id() : QString()};
    }));
    m_remove->setEnabled(currentEntry() >= 0);
    m_placeholder->setMessage(
        m_model->rowCount() > 0 ? QString()
                                : tr("The stack is empty. Pick a recipe in Recipes, and press +."));
}

} // namespace cairn::ui
