#include "ui/catalog/catalog_mode.h"

#include "ui/catalog/filter_bar.h"
#include "ui/catalog/software_model.h"
#include "ui/catalog/software_page.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/preset_bar.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTableView>

namespace cairn::ui {

CatalogMode::CatalogMode(Workspace& workspace, Builds& builds, GitActions& git,
                         const QList<QAction*>& actions)
    : m_workspace(workspace),
      m_model(new SoftwareModel(workspace.repositories(), this)),
      m_search(new QLineEdit),
      m_filters(new FilterBar(workspace.repositories(), builds)),
      m_results(plainTable(tr("Software"))),
      m_placeholder(new Placeholder(m_results)),
      m_page(new SoftwarePage(workspace, actions)) {
    m_search->setPlaceholderText(tr("Search names, descriptions and extensions"));
    m_search->setAccessibleName(tr("Search recipes"));
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_results->setModel(m_model);
    m_results->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_results->addActions(actions);
    QHeaderView* header = m_results->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Interactive);
    header->setDefaultSectionSize(fontMetrics().averageCharWidth() * 13);
    header->resizeSection(SoftwareModel::Name, fontMetrics().averageCharWidth() * 22);
    header->setSectionResizeMode(SoftwareModel::Description, QHeaderView::Stretch);
    QWidget* list =
        column({block({m_search, m_filters}), m_placeholder, new PresetBar(git.presets(), this)},
               m_placeholder);
    QWidget* panes = split(Qt::Horizontal, list, 1, m_page, 1);
    fill(this, {panes}, panes);
    setFocusProxy(m_search);

    for (const auto changed : {&Repositories::opened, &Repositories::indexed})
        connect(&workspace.repositories(), changed, this, &CatalogMode::search);
    connect(&workspace, &Workspace::subjectChanged, this, [this] { m_isStale = true; });
    connect(m_filters, &FilterBar::changed, this, &CatalogMode::search);
    connect(m_filters, &FilterBar::installedChanged, this,
            [this] { m_page->setInstalled(m_filters->installed()); });
    connect(m_search, &QLineEdit::textChanged, this, &CatalogMode::search);
    connect(m_search, &QLineEdit::returnPressed, this, &CatalogMode::enterResults);
    connect(&workspace, &Workspace::selectionChanged, this, &CatalogMode::showSelection);
    connect(m_results->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &CatalogMode::takeSelection);
    connect(m_page, &SoftwarePage::placeChosen, this, &CatalogMode::placeChosen);
}

void CatalogMode::showImpact() {
    m_page->showImpact();
}

void CatalogMode::showEvent(QShowEvent* /*event*/) {
    if (m_isStale)
        search();
    showSelection();
}

void CatalogMode::search() {
    m_isStale = !isVisible();
    if (m_isStale)
        return m_model->clear();
    const QString words = m_search->text().trimmed();
    m_model->show(m_filters->queryFor(words), m_filters->repository(),
                  m_workspace.stackEcosystem());
    showSelection();
    if (!words.isEmpty())
        m_results->scrollToTop(); // The best match is there.
    const Repositories& repositories = m_workspace.repositories();
    const auto isUnread = [](const Repositories::Entry& one) {
        return one.repository && !one.isRead;
    };
    if (m_model->rowCount() > 0)
        m_placeholder->setMessage({});
    else if (!repositories.isOpen() || std::ranges::any_of(repositories.entries(), isUnread))
        m_placeholder->setMessage(tr("Reading the recipes…"));
    else
        m_placeholder->setMessage(
            tr("No software matches. Loosen the filters, or add a repository."));
}

void CatalogMode::takeSelection() {
    const Software* software =
        m_model->softwareAt(m_results->selectionModel()->selectedRows().value(0));
    if (!software)
        return;
    const auto isSelected = [selected = m_workspace.selection()](const RecipeIndex::Hit& hit) {
        return selected && hit.recipe->file == selected->file();
    };
    if (!std::ranges::any_of(software->hits, isSelected))
        m_workspace.select(
            m_workspace.open(software->bestFor(m_workspace.resolution().graph).file));
}

void CatalogMode::showSelection() {
    const Document* selected = m_workspace.selection();
    if (!isVisible())
        return;
    if (const QModelIndex row = selected ? m_model->indexOf(selected->file()) : QModelIndex();
        row.isValid())
        m_results->setCurrentIndex(row);
    else
        m_results->clearSelection();
}

void CatalogMode::enterResults() {
    m_results->setCurrentIndex(m_model->index(0, 0));
    m_results->setFocus();
}

bool CatalogMode::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Down)
        return QWidget::eventFilter(watched, event);
    enterResults();
    return true;
}

} // namespace cairn::ui
