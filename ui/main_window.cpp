#include "ui/main_window.h"

#include "core/workspace/state/recovery.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/builds_mode.h"
#include "ui/builds/supply_actions.h"
#include "ui/catalog/catalog_mode.h"
#include "ui/changes/changes_mode.h"
#include "ui/document_actions.h"
#include "ui/hosts/host_picker.h"
#include "ui/hosts/hosts_mode.h"
#include "ui/locator.h"
#include "ui/mode_bar.h"
#include "ui/preferences.h"
#include "ui/recipe/authoring_actions.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/recipe_mode.h"
#include "ui/review_page.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"
#include "ui/shared/notice_bar.h"
#include "ui/shared/pages.h"
#include "ui/shared/problems/restore_bar.h"
#include "ui/stack/stack_mode.h"
#include "ui/stack_picker.h"
#include "ui/status_bar.h"
#include "ui/upgrade_bar.h"
#include "ui/window_state.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QPushButton>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>

namespace cairn::ui {

MainWindow::MainWindow(Workspace& workspace, Builds& builds)
    : m_workspace(workspace),
      m_builds(builds),
      m_preferences(new Preferences(this)),
      m_ticked(new TickedHosts(workspace, builds, this)),
      m_problems(new ProblemList(workspace, *m_ticked, this)),
      m_proposals(new Proposals(workspace, this)),
      m_tabs(new DocumentTabs(workspace, builds)),
      m_documentActions(new DocumentActions(workspace, *m_proposals, m_tabs)),
      m_buildActions(new BuildActions(workspace, *m_ticked, *m_problems, this)),
      m_authoringActions(new AuthoringActions(workspace, builds.host(), this)),
      m_git(new GitActions(workspace, builds.host().askpass(), this)),
      m_supplies(new SupplyActions(workspace, *m_ticked, *m_git->remotes, this)),
      m_demo(makeAction("demo", tr("&EasyBuild"))),
      m_addSoftware(makeAction("addSoftware", tr("Add Soft&ware…"))),
      m_showLog(makeAction("showLog", tr("Show Its &Log"))),
      m_showProblems(makeAction("show:problems", tr("&Problems"), tr("Alt+0"))),
      m_modes(new QActionGroup(this)),
      m_pages(new Pages),
      m_locator(new Locator(workspace, menuBar())),
      m_status(new StatusBar(workspace, *m_ticked, *m_problems, *m_git, m_showProblems,
                             m_buildActions->cancel)),
      m_state(new WindowState(this, m_tabs, workspace, *m_ticked)),
      m_recovery(new Recovery(workspace, this)) {
    setWindowTitle(tr("Cairn"));
    setWindowIcon(icon("cairn"));
    resize(1280, 720);
    makeModes();
    arrange();
    addMenus();
    connectModes();
    connectReview();
    connectBuilds();
    connectMessages();
    showMode(Mode::Stack);
    restore();
}

void MainWindow::openFile(const QString& path) {
    m_documentActions->openFile(RecipeFile::onDisk(path));
}

QAction* MainWindow::makeAction(const char* name, const QString& text, const QString& keys) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    return action;
}

void MainWindow::makeModes() {
    const DocumentActions& act = *m_documentActions;
    m_hosts = new HostsMode(m_workspace, m_builds, m_buildActions->build);
    m_stack = new StackMode(m_workspace, *m_ticked, *m_git,
                            {.welcome = {m_demo, act.newStack, act.openStack, m_hosts->add},
                             .addSoftware = m_addSoftware,
                             .addToStack = act.addToStack,
                             .editRecipe = act.editText,
                             .buildNode = m_buildActions->buildNode,
                             .showLog = m_showLog,
                             .save = act.saveStack});
    m_catalog = new CatalogMode(m_workspace, m_builds, *m_git,
                                {act.addToStack, act.editText, act.tryRecipe});
    m_recipe = new RecipeMode(
        m_workspace, *m_proposals, m_tabs,
        {act.save, act.addToStack, act.tryRecipe, m_authoringActions->updateChecksums},
        m_addSoftware);
    m_buildsMode =
        new BuildsMode(m_workspace, *m_ticked, *m_problems, *m_buildActions, m_addSoftware);
    m_changes = new ChangesMode(m_workspace, *m_git, act.saveAll);
    m_review = new ReviewPage(m_workspace, *m_ticked, *m_proposals);

    const auto add = [this](const QString& name, const QString& title, QWidget* page) {
        page->setObjectName(name);
        const int place = m_pages->addWidget(page);
        QAction* action = m_modes->addAction(icon("mode-" + name), title);
        action->setObjectName("show:" + name);
        action->setCheckable(true);
        action->setShortcut(tr("Alt+%1").arg(place + 1));
        action->setToolTip(title + ", " + action->shortcut().toString(QKeySequence::NativeText));
        connect(action, &QAction::triggered, this,
                [=, this] { showMode(static_cast<Mode>(place)); });
    };
    add("stack", tr("Stack"), m_stack);
    add("catalog", tr("Catalog"), m_catalog);
    add("recipe", tr("Recipe"), m_recipe);
    add("builds", tr("Builds"), m_buildsMode);
    add("hosts", tr("Hosts"), m_hosts);
    add("changes", tr("Changes"), m_changes);
    m_pages->addWidget(m_review);
}

void MainWindow::arrange() {
    QWidget* panes = split(Qt::Vertical, m_pages, 5, makeDrawer(), 2);
    m_upgradeBar = new UpgradeBar(m_workspace);
    QWidget* work = column({makeToolBar(), rule(), m_upgradeBar, panes}, panes);
    QWidget* frame = bar({new ModeBar(m_modes->actions(), m_preferences->darkColours), work}, work);
    frame->layout()->setContentsMargins({});
    frame->layout()->setSpacing(0);
    setCentralWidget(column({rule(), frame, rule()}, frame));
    setStatusBar(m_status);
    m_notice = new NoticeBar(centralWidget());
}

QWidget* MainWindow::makeToolBar() {
    const DocumentActions& act = *m_documentActions;
    QList<QWidget*> parts{
        new StackPicker(m_workspace, {act.openStack, act.newStack}),
        new HostPicker(m_workspace.repositories(), m_builds.host(), m_hosts->add)};
    for (QAction* action : {act.undo, act.redo}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        parts.append(button);
    }
    QPushButton* build = pushButton(m_buildActions->build);
    build->setMinimumWidth(fontMetrics().averageCharWidth() * 28);
    makePrimary(build);
    return bar(parts << nullptr << m_locator << build);
}

QWidget* MainWindow::makeDrawer() {
    auto* problems = new ProblemsPane(*m_problems, *m_ticked, ProblemsPane::Content::Everything);
    connectProblems(problems);
    auto* restorable = new RestoreBar(m_workspace);
    connect(restorable, &RestoreBar::failed, &m_workspace, &Workspace::failed);
    QWidget* drawer = column({problems, restorable}, problems);
    drawer->setObjectName("problems");
    drawer->hide();
    m_showProblems->setCheckable(true);
    connect(m_showProblems, &QAction::toggled, drawer, &QWidget::setVisible);
    return drawer;
}

QAction* MainWindow::actionOf(Mode mode) const {
    return m_modes->actions().at(std::to_underlying(mode));
}

/// A change that is under review is discarded when the user goes elsewhere.
void MainWindow::showMode(Mode mode) {
    actionOf(mode)->setChecked(true);
    if (m_proposals->isOpen())
        m_proposals->discard();
    if (mode == Mode::Recipe)
        m_tabs->catchUpWithSelection();
    m_pages->setCurrentIndex(std::to_underlying(mode));
    m_pages->currentWidget()->setFocus();
    m_problems->setIncludesSelection(mode == Mode::Recipe);
}

void MainWindow::restore() {
    connect(m_recovery, &Recovery::recovered, this, [this](const QList<Document*>& documents) {
        const QStringList titles =
            mapped(documents, [](const Document* d) { return d->file().title(); });
        m_status->say(tr("Cairn did not close properly, and has kept your unsaved changes to %1.")
                          .arg(titles.join(", ")));
    });
    if (const QString stack = m_state->restore(); !stack.isEmpty())
        openFile(stack);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_workspace.hasUnfinishedEdits()) {
        event->ignore();
        m_workspace.afterEdits([this] { QTimer::singleShot(0, this, &QWidget::close); });
        return;
    }
    event->setAccepted(m_tabs->settleAllChanges());
    m_state->save();
    if (event->isAccepted()) {
        m_recovery->forget();
        m_git->remotes->cancel();
        for (Builds* builds : m_ticked->all())
            builds->host().abandon();
    }
}

} // namespace cairn::ui
