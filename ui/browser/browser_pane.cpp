#include "ui/browser/browser_pane.h"

#include "ui/browser/filter_bar.h"
#include "ui/browser/preset_bar.h"
#include "ui/browser/recipe_model.h"
#include "ui/placeholder.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeView>
#include <QVBoxLayout>

namespace cairn::ui {
namespace {

/// With more matches than this, only the best software of each repository is unfolded.
constexpr qsizetype fewRecipes = 40;

} // namespace

BrowserPane::BrowserPane(Workspace& workspace, Builds& builds, const QList<QAction*>& actions,
                         const QList<QAction*>& presets)
    : m_workspace(workspace),
      m_model(new RecipeModel(workspace.repositories(), this)),
      m_search(new QLineEdit),
      m_filters(new FilterBar(workspace.repositories(), builds)),
      m_tree(new QTreeView),
      m_placeholder(new Placeholder(m_tree)) {
    m_search->setPlaceholderText(tr("Search recipes"));
    m_search->setAccessibleName(tr("Search recipes"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_tree->setAccessibleName(tr("Recipes"));
    m_tree->setModel(m_model);
    m_tree->setHeaderHidden(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setStyleSheet("QTreeView::item { padding: 2px 0; }");
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_tree->addActions(actions);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(6, 6, 6, 6);
    top->setSpacing(4);
    top->addWidget(m_search);
    top->addWidget(m_filters);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_placeholder, 1);
    layout->addWidget(new PresetBar(presets, this));
    setFocusProxy(m_search);

    for (const auto changed : {&Repositories::opened, &Repositories::indexed})
        connect(&workspace.repositories(), changed, this, &BrowserPane::refresh);
    connect(m_filters, &FilterBar::changed, this, &BrowserPane::refresh);
    connect(m_search, &QLineEdit::textChanged, this, &BrowserPane::refresh);
    connect(m_search, &QLineEdit::returnPressed, this, &BrowserPane::enterResults);
    connect(&workspace, &Workspace::selectionChanged, this, &BrowserPane::showSelection);
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& now) {
                if (const Recipe* recipe = m_model->recipeAt(now.indexes().value(0)))
                    m_workspace.select(m_workspace.open(recipe->file));
            });
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (m_model->recipeAt(index))
            emit editWanted();
    });
    refresh();
}

void BrowserPane::refresh() {
    const QList<Repositories::Entry>& entries = m_workspace.repositories().entries();
    const QString query = m_search->text().trimmed();
    m_model->show(m_filters->queryFor(query), m_filters->repository());
    if (!query.isEmpty() && m_model->recipeCount() <= fewRecipes)
        m_tree->expandAll();
    for (int row = 0; row < m_model->rowCount(); ++row) {
        m_tree->expand(m_model->index(row, 0));
        if (!query.isEmpty())
            m_tree->expand(m_model->index(0, 0, m_model->index(row, 0)));
    }
    if (query.isEmpty())
        showSelection();

    const bool reading =
        !m_workspace.repositories().isOpen() ||
        std::ranges::any_of(entries, [](const auto& e) { return e.repository && !e.index; });
    if (m_model->recipeCount() > 0)
        m_placeholder->setMessage({});
    else if (reading)
        m_placeholder->setMessage(tr("Reading the recipes…"));
    else
        m_placeholder->setMessage(
            tr("No recipe matches. Loosen the filters, or add more in Repositories."));
}

void BrowserPane::showSelection() {
    const Document* selected = m_workspace.selection();
    if (const Recipe* shown =
            m_model->recipeAt(m_tree->selectionModel()->selectedIndexes().value(0));
        shown && selected && shown->file == selected->file())
        return;
    if (const QModelIndex index = selected ? m_model->indexOf(selected->file()) : QModelIndex();
        index.isValid())
        m_tree->setCurrentIndex(index);
    else
        m_tree->clearSelection();
}

void BrowserPane::enterResults() {
    QModelIndex first;
    while (m_model->rowCount(first) > 0)
        first = m_model->index(0, 0, first);
    m_tree->setCurrentIndex(first);
    m_tree->setFocus();
}

bool BrowserPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Down)
        return QWidget::eventFilter(watched, event);
    enterResults();
    return true;
}

} // namespace cairn::ui
