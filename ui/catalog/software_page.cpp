#include "ui/catalog/software_page.h"

#include "core/base/text.h"
#include "ui/catalog/history_pane.h"
#include "ui/catalog/impact_pane.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/form_view.h"
#include "ui/shared/look.h"
#include "ui/shared/recipe_header.h"

#include <QLabel>
#include <QPushButton>
#include <QTabWidget>

namespace cairn::ui {

SoftwarePage::SoftwarePage(Workspace& workspace, const QList<QAction*>& actions)
    : m_workspace(workspace),
      m_standing(plainLabel()),
      m_tabs(plainTabs()),
      m_grid(new VersionGrid(workspace)),
      m_variants(new FormView(workspace, OptionGroup::Scope::Stack)),
      m_impact(new ImpactPane(workspace)) {
    m_standing->setAccessibleName(tr("How the software stands"));
    m_standing->setMinimumWidth(1);
    m_variants->followSelection();
    m_tabs->addTab(m_grid, tr("Versions"));
    m_tabs->addTab(m_variants, tr("Variants"));
    m_tabs->addTab(m_impact, tr("Needed by"));
    m_tabs->addTab(new HistoryPane(workspace), tr("History"));
    auto buttons = mapped(actions, [](QAction* action) -> QWidget* { return pushButton(action); });
    makePrimary(buttons.first());
    m_placeholder = new Placeholder(column(
        {new RecipeHeader(workspace), bar(buttons << nullptr), bar({m_standing}), m_tabs}, m_tabs));
    fill(this, {m_placeholder}, m_placeholder);

    connect(m_variants, &FormView::placeChosen, this, &SoftwarePage::placeChosen);
    connect(&workspace, &Workspace::formChanged, this, &SoftwarePage::refresh);
    connect(&workspace, &Workspace::problemsChanged, this, &SoftwarePage::showStanding);
    connect(&workspace.repositories(), &Repositories::indexed, this,
            [this] { setInstalled(m_installed); });
}

void SoftwarePage::setInstalled(const QSet<QString>& modules) {
    m_installed = modules;
    m_shown.clear();
    refresh();
}

void SoftwarePage::showImpact() {
    m_tabs->setCurrentWidget(m_impact);
}

void SoftwarePage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QList<VersionGrid::Cell> SoftwarePage::recipesNamed(const QString& name,
                                                    const RecipeFile& like) const {
    const Repositories& repositories = m_workspace.repositories();
    const RecipeFormat& format = *repositories.snapshot().ecosystemOf(like).recipes;
    QList<VersionGrid::Cell> cells;
    for (const Repositories::Entry& entry :
         filtered(repositories.entries(), &Repositories::Entry::index)) {
        for (const Recipe& recipe : entry.index->recipes()) {
            if (recipe.name != name || !format.isRecipe(recipe.file))
                continue;
            const Repositories::Entry* winner = repositories.repositoryShadowing(recipe);
            cells.append({recipe,
                          entry.index->generations().value(recipe.toolchain, recipe.toolchain),
                          entry.settings.name, winner ? winner->settings.name : QString()});
        }
    }
    return cells;
}

void SoftwarePage::refresh() {
    if (!isVisible())
        return;
    const Document* selected = m_workspace.selection();
    m_placeholder->setMessage(selected ? QString() : tr("Select software to see its versions."));
    if (!selected)
        return;
    const Recipe recipe = m_workspace.selectedRecipe().value_or(Recipe());
    const bool hasVariants = findBy(m_workspace.form().value_or(Form()), &OptionGroup::scope,
                                    OptionGroup::Scope::Either);
    const bool isOnFirstTab = m_tabs->currentIndex() <= m_tabs->indexOf(m_variants);
    m_tabs->setTabVisible(m_tabs->indexOf(m_grid), !hasVariants);
    m_tabs->setTabVisible(m_tabs->indexOf(m_variants), hasVariants);
    if (isOnFirstTab)
        m_tabs->setCurrentIndex(hasVariants ? 1 : 0);
    const QString shown = recipe.name + ' ' +
                          m_workspace.repositories().snapshot().ecosystemOf(selected->file()).title;
    if (std::exchange(m_shown, shown) != shown)
        m_grid->display(recipesNamed(recipe.name, selected->file()), m_installed);
    showStanding();
}

void SoftwarePage::showStanding() {
    constexpr qsizetype mostNamed = 4;
    const Document* selected = m_workspace.selection();
    if (!isVisible() || !selected)
        return;
    const QString start = m_workspace.selectedRecipe().value_or(Recipe()).name + '/';
    QStringList modules =
        filtered(m_installed.values(), [&](const QString& one) { return one.startsWith(start); });
    std::ranges::sort(modules,
                      [](const QString& a, const QString& b) { return naturallyBefore(b, a); });
    const QString title = selected->file().title();
    const Ecosystem* ofStack = m_workspace.stackEcosystem();
    const Ecosystem& own = m_workspace.repositories().snapshot().ecosystemOf(selected->file());
    QStringList lines;
    if (findBy(m_workspace.stackEntries(), &StackEntry::file, selected->file()))
        lines.append(tr("%1 is an entry of the stack.").arg(title));
    else if (!m_workspace.selectedNode().isEmpty())
        lines.append(tr("%1 is in the graph as a dependency.").arg(title));
    else if (ofStack && ofStack != &own)
        lines.append(tr("%1 is a recipe for %2, and the open stack is for %3.")
                         .arg(title, own.title, ofStack->title));
    else if (const Problem* error = firstError(m_workspace.problemsOutsideGraph()))
        lines.append(tr("%1 has an error: %2").arg(title, error->message));
    else
        lines.append(tr("%1 is not in the stack.").arg(title));
    lines.append(modules.isEmpty() ? tr("No version is installed.")
                                   : tr("Installed: %1").arg(modules.mid(0, mostNamed).join(", ")));
    if (modules.size() > mostNamed)
        lines.last() += tr(", and %1 more").arg(modules.size() - mostNamed);
    m_standing->setText(lines.join('\n'));
}

} // namespace cairn::ui
