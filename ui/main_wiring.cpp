// What leads from one part of MainWindow to another.

#include "core/base/files.h"
#include "core/workspace/state/prices.h"
#include "core/workspace/state/recovery.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/builds_mode.h"
#include "ui/builds/supply_actions.h"
#include "ui/catalog/catalog_mode.h"
#include "ui/changes/changes_mode.h"
#include "ui/changes/repositories_pane.h"
#include "ui/document_actions.h"
#include "ui/hosts/hosts_mode.h"
#include "ui/locator.h"
#include "ui/main_window.h"
#include "ui/recipe/authoring_actions.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/recipe_mode.h"
#include "ui/review_page.h"
#include "ui/shared/form/form_view.h"
#include "ui/shared/notice_bar.h"
#include "ui/shared/problems/fix_actions.h"
#include "ui/stack/graph/graph_page.h"
#include "ui/stack/stack_mode.h"
#include "ui/status_bar.h"
#include "ui/upgrade_bar.h"

#include <QActionGroup>
#include <QGuiApplication>
#include <QStackedWidget>

namespace cairn::ui {

void MainWindow::connectModes() {
    const auto leadsTo = [this](Mode mode) { return [=, this] { showMode(mode); }; };
    connect(m_documentActions, &DocumentActions::subjectChosen, this, leadsTo(Mode::Stack));
    connect(m_stack, &StackMode::wanted, this, leadsTo(Mode::Stack));
    connect(m_addSoftware, &QAction::triggered, this, leadsTo(Mode::Catalog));
    connect(m_tabs, &DocumentTabs::wanted, this, leadsTo(Mode::Recipe));
    connect(m_hosts, &HostsMode::wanted, this, leadsTo(Mode::Hosts));
    connect(m_status, &StatusBar::changesWanted, this, [this] {
        m_changes->showUncommitted();
        showMode(Mode::Changes);
    });
    connect(m_git->remotes, &Remotes::impactChanged, this, [this] {
        if (m_git->remotes->impact() && !m_tabs->isEditing() && !m_proposals->isOpen())
            showMode(Mode::Changes);
    });
    connect(m_changes, &ChangesMode::graphWanted, this, [this](const Comparison& comparison) {
        m_stack->graph->showComparison(tr("the stack before the fetch"), comparison);
    });
    connect(m_stack->graph, &GraphPage::impactWanted, this, [this] {
        showMode(Mode::Catalog);
        m_catalog->showImpact();
    });
    connect(m_stack, &StackMode::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(m_catalog, &CatalogMode::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(m_changes, &ChangesMode::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(m_locator, &Locator::recipeChosen, this, &MainWindow::goToRecipe);
    connect(m_demo, &QAction::triggered, this,
            [this] { openFile(installedPath("share/cairn/demo/demo-stack.yaml")); });
}

void MainWindow::goToRecipe(const RecipeFile& file) {
    Document* document = m_workspace.open(file);
    if (actionOf(Mode::Recipe)->isChecked())
        return m_tabs->edit(document);
    m_workspace.select(document);
    const bool staysHome =
        actionOf(Mode::Stack)->isChecked() && !m_workspace.selectedNode().isEmpty();
    showMode(staysHome ? Mode::Stack : Mode::Catalog);
}

void MainWindow::connectReview() {
    connect(m_stack, &StackMode::toolchainWanted, m_review, &ReviewPage::changeToolchain);
    connect(m_stack, &StackMode::stackToolchainWanted, m_review, &ReviewPage::moveStack);
    connect(m_recipe, &RecipeMode::toolchainWanted, m_review, &ReviewPage::changeToolchain);
    connect(m_stack, &StackMode::proposed, m_review, &ReviewPage::propose);
    connect(m_stack, &StackMode::upgradeWanted, m_review, &ReviewPage::upgrade);
    connect(m_upgradeBar, &UpgradeBar::upgradeWanted, m_review, &ReviewPage::upgrade);
    connect(m_proposals, &Proposals::applied, m_upgradeBar, &UpgradeBar::settle);
    connect(m_recipe, &RecipeMode::proposed, m_review, &ReviewPage::propose);
    connect(m_authoringActions, &AuthoringActions::proposed, m_review, &ReviewPage::propose);
    connect(m_git->copies, &SiteCopies::proposed, m_review, &ReviewPage::propose);
    connect(m_git->copies, &SiteCopies::changed, m_problems, &ProblemList::setOutdatedCopies);
    connect(m_proposals, &Proposals::changed, this, [this] {
        if (m_proposals->isOpen() == (m_pages->currentWidget() == m_review))
            return;
        const auto mode = static_cast<int>(m_modes->actions().indexOf(m_modes->checkedAction()));
        m_pages->setCurrentIndex(m_proposals->isOpen() ? m_pages->indexOf(m_review) : mode);
        m_pages->currentWidget()->setFocus();
    });
    connect(m_proposals, &Proposals::applied, this, [this](Document* shown) {
        if (!shown || shown == m_workspace.stack())
            return;
        m_workspace.select(shown);
        const bool isInGraph = !m_workspace.selectedNode().isEmpty();
        if (!isInGraph && m_workspace.subject() != m_workspace.stack())
            m_workspace.setSubject(shown);
        if (!isInGraph || actionOf(Mode::Recipe)->isChecked())
            m_tabs->edit(shown);
    });
}

void MainWindow::connectBuilds() {
    const auto catchUp = [this](Builds::Look look) {
        for (Builds* builds : m_ticked->all())
            builds->catchUp(look);
    };
    connect(m_documentActions->reload, &QAction::triggered, this,
            [=] { catchUp(Builds::Look::Always); });
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [=](Qt::ApplicationState state) {
                if (state == Qt::ApplicationActive)
                    catchUp(Builds::Look::IfChanged);
            });
    for (FormView* form : findChildren<FormView*>())
        form->showPrices(new Prices(m_workspace, m_builds, form));
    connectProblems(m_buildsMode->obstacles);
    connect(m_buildActions, &BuildActions::planWanted, this, [this] {
        m_buildsMode->showPlan();
        showMode(Mode::Builds);
    });
    connect(m_buildActions, &BuildActions::runsWanted, this, [this] {
        m_buildsMode->showRuns();
        showMode(Mode::Builds);
    });
    connect(m_showLog, &QAction::triggered, this,
            [this] { showLog(m_builds.host().name(), m_workspace.selectedNode()); });
}

void MainWindow::showLog(const QString& host, const QString& job) {
    if (m_buildsMode->showLog(host, job))
        showMode(Mode::Builds);
    else
        m_status->say(tr("None of the latest runs on %1 has built it.").arg(host));
}

void MainWindow::connectProblems(ProblemsPane* pane) {
    auto* fixes = new FixActions(m_workspace, *m_ticked, *m_git->remotes, this);
    connect(pane, &ProblemsPane::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(pane, &ProblemsPane::settingsWanted, m_hosts, &HostsMode::showSettingsOf);
    connect(pane, &ProblemsPane::logWanted, this, &MainWindow::showLog);
    connect(pane, &ProblemsPane::fixChosen, fixes, &FixActions::apply);
    connect(fixes, &FixActions::checksumsWanted, m_authoringActions,
            &AuthoringActions::proposeChecksums);
    connect(fixes, &FixActions::mergeWanted, m_git->copies, &SiteCopies::merge);
    connect(fixes, &FixActions::upgradeWanted, m_review, &ReviewPage::upgrade);
    connect(fixes, &FixActions::failed, &m_workspace, &Workspace::failed);
}

void MainWindow::connectMessages() {
    connect(&m_workspace, &Workspace::failed, m_notice, &NoticeBar::report);
    connect(m_ticked, &TickedHosts::failed, m_notice, &NoticeBar::report);
    connect(m_hosts, &HostsMode::failed, m_notice, &NoticeBar::report);
    connect(m_tabs, &DocumentTabs::failed, m_notice, &NoticeBar::report);
    connect(m_stack->graph, &GraphPage::failed, m_notice, &NoticeBar::report);
    connect(m_changes->repositories, &RepositoriesPane::failed, m_notice, &NoticeBar::report);
    connect(m_recovery, &Recovery::failed, m_notice, &NoticeBar::report);
    connect(m_proposals, &Proposals::failed, m_notice, &NoticeBar::report);
    connect(m_git->remotes, &Remotes::failed, m_notice, &NoticeBar::report);
    connect(m_git->changes, &Changes::failed, m_notice, &NoticeBar::report);
    connect(&m_workspace, &Workspace::documentEdited, m_notice, &QWidget::hide);
    connect(&m_workspace.repositories(), &Repositories::configured, m_notice, &QWidget::hide);
    connect(m_git->changes, &Changes::done, m_notice, &QWidget::hide);
    connect(m_modes, &QActionGroup::triggered, m_notice, &QWidget::hide);

    const auto saySaved = [this](const QString& path) { m_status->say(tr("Saved %1").arg(path)); };
    connect(m_tabs, &DocumentTabs::saved, this, saySaved);
    connect(&m_builds, &Builds::locked, this, saySaved);
    connect(m_git->changes, &Changes::done, m_status, &StatusBar::say);
    connect(m_supplies, &SupplyActions::done, m_status, &StatusBar::say);
    connect(m_recipe, &RecipeMode::declined, m_status, &StatusBar::say);
    connect(m_git->remotes, &Remotes::impactChanged, this, [this] {
        if (m_git->remotes->impact())
            m_status->say(tr("Changes says what the fetch means for the stack."));
    });
}

} // namespace cairn::ui
