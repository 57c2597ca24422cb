#include "ui/main_window.h"

#include "core/workspace/state/recovery.h"
#include "ui/authoring/authoring_actions.h"
#include "ui/authoring/preview_page.h"
#include "ui/authoring/toolchain_page.h"
#include "ui/browser/browser_pane.h"
#include "ui/browser/locator.h"
#include "ui/browser/repositories_pane.h"
#include "ui/browser/stack_pane.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/build_pane.h"
#include "ui/builds/plan_page.h"
#include "ui/builds/supply_actions.h"
#include "ui/document_actions.h"
#include "ui/editor/assistant.h"
#include "ui/editor/document_bar.h"
#include "ui/editor/document_tabs.h"
#include "ui/editor/find_bar.h"
#include "ui/graph/graph_page.h"
#include "ui/graph/impact_pane.h"
#include "ui/history/changes_pane.h"
#include "ui/history/fetch_page.h"
#include "ui/history/history_pane.h"
#include "ui/hosts/host_picker.h"
#include "ui/hosts/installed_page.h"
#include "ui/inspector/inspector_pane.h"
#include "ui/look.h"
#include "ui/notice_bar.h"
#include "ui/problems/fix_actions.h"
#include "ui/problems/problems_pane.h"
#include "ui/progress_strip.h"
#include "ui/subject_picker.h"
#include "ui/window_state.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QShowEvent>
#include <QStatusBar>
#include <QStyleHints>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace cairn::ui {
namespace {

constexpr int messageMilliseconds = 10'000;

/// Qt's own KDE theme leaves this role black, even in a dark palette.
void keepQuietTextReadable() {
    QPalette palette = QApplication::palette();
    palette.setColor(QPalette::PlaceholderText, faded(0.6));
    QApplication::setPalette(palette);
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, Builds& builds)
    : m_workspace(workspace),
      m_builds(builds),
      m_proposals(new Proposals(workspace, this)),
      m_notice(new NoticeBar),
      m_tabs(new DocumentTabs(workspace, builds)),
      m_documentActions(new DocumentActions(workspace, *m_proposals, m_tabs)),
      m_buildActions(new BuildActions(workspace, builds, this)),
      m_authoringActions(new AuthoringActions(workspace, builds.host(), this)),
      m_git(new GitActions(workspace, builds.host().askpass(), this)),
      m_supplies(new SupplyActions(workspace, builds, *m_git->remotes, this)),
      m_assistant(new Assistant(workspace, m_tabs)),
      m_find(new FindBar(m_tabs)),
      m_locator(new Locator(workspace, menuBar())),
      m_preview(new PreviewPage(workspace, *m_proposals)),
      m_graph(new GraphPage(workspace, builds)),
      m_browser(new BrowserPane(workspace, builds,
                                {m_documentActions->editText, m_documentActions->addToStack},
                                m_git->presets())),
      m_stack(new StackPane(workspace, {m_documentActions->openStack, m_documentActions->saveStack,
                                        m_documentActions->addToStack})),
      m_repositories(new RepositoriesPane(workspace.repositories(), *m_git)),
      m_hosts(new HostPicker(workspace.repositories(), builds.host())),
      m_state(new WindowState(this, m_tabs, workspace, builds)),
      m_recovery(new Recovery(workspace, this)) {
    keepQuietTextReadable();
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this,
            keepQuietTextReadable, Qt::QueuedConnection);
    setWindowTitle(tr("Cairn"));
    setWindowIcon(icon("cairn"));
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    resize(1366, 768);
    addPages();
    addAuthoringPages();
    addLeftDocks();
    addInspector();
    addBottomDocks();
    addGitPanes();
    addMenus();
    addToolBar();
    addStatusBar();

    connect(&workspace, &Workspace::failed, m_notice, &NoticeBar::report);
    connect(&builds, &Builds::failed, m_notice, &NoticeBar::report);
    connect(m_tabs, &DocumentTabs::failed, m_notice, &NoticeBar::report);
    connect(m_graph, &GraphPage::failed, m_notice, &NoticeBar::report);
    connect(m_repositories, &RepositoriesPane::failed, m_notice, &NoticeBar::report);
    connect(m_recovery, &Recovery::failed, m_notice, &NoticeBar::report);
    connect(&workspace, &Workspace::documentEdited, m_notice, &QWidget::hide);
    connect(&workspace.repositories(), &Repositories::configured, m_notice, &QWidget::hide);
    restore();
}

void MainWindow::openFile(const QString& path) {
    m_documentActions->openFile(RecipeFile::onDisk(path));
}

void MainWindow::say(const QString& words) {
    statusBar()->showMessage(words, messageMilliseconds);
}

void MainWindow::showPage(QWidget* page) {
    m_tabs->setCurrentWidget(page);
    page->setFocus();
}

/// Brings forward the dock that holds a pane.
void MainWindow::reveal(QWidget* pane) {
    pane->parentWidget()->show();
    pane->parentWidget()->raise();
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* pane,
                                 Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(pane);
    dock->setTitleBarWidget(new QWidget); // Its tab names it.
    // Behind another's tab, a dock counts as visible. It only has no visible region.
    connect(dock, &QDockWidget::visibilityChanged, pane, [pane](bool inFront) {
        if (QShowEvent shown; inFront)
            QCoreApplication::sendEvent(pane, &shown);
    });
    addDockWidget(area, dock);
    if (!m_docks.isEmpty() && dockWidgetArea(m_docks.last()) == area)
        tabifyDockWidget(m_docks.last(), dock);
    m_docks.append(dock);
    return dock;
}

void MainWindow::addPages() {
    auto* plan = new PlanPage(m_workspace, m_builds);
    m_tabs->addTab(m_graph, tr("Graph"));
    m_tabs->addTab(plan, tr("Plan"));
    m_tabs->addTab(new InstalledPage(m_workspace.repositories(), m_builds), tr("Installed"));
    connect(m_graph, &GraphPage::editWanted, m_documentActions->editText, &QAction::trigger);
    connect(m_graph, &GraphPage::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(m_graph, &GraphPage::wanted, this, [this] { m_tabs->setCurrentWidget(m_graph); });
    connect(m_buildActions, &BuildActions::planWanted, this,
            [=, this] { m_tabs->setCurrentWidget(plan); });
    auto* middle = new QWidget;
    auto* layout = new QVBoxLayout(middle);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notice);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_find);
    layout->addWidget(new DocumentBar(m_workspace, m_tabs));
    setCentralWidget(middle);
}

void MainWindow::addAuthoringPages() {
    auto* toolchain = new ToolchainPage(m_workspace, *m_proposals);
    m_tabs->addTab(toolchain, tr("Toolchain"));
    const int preview = m_tabs->addTab(m_preview, tr("Preview"));
    m_tabs->setTabVisible(preview, false);
    connect(toolchain, &ToolchainPage::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(toolchain, &ToolchainPage::proposed, m_preview, &PreviewPage::propose);
    connect(m_authoringActions, &AuthoringActions::proposed, m_preview, &PreviewPage::propose);
    connect(m_authoringActions, &AuthoringActions::stackToolchainWanted, m_preview,
            &PreviewPage::moveStack);
    connect(m_preview, &PreviewPage::wanted, this, [=, this] { m_tabs->setCurrentIndex(preview); });
    connect(m_proposals, &Proposals::changed, this, [=, this] {
        if (!m_proposals->isOpen() && m_tabs->currentIndex() == preview)
            m_tabs->setCurrentWidget(m_graph);
        m_tabs->setTabVisible(preview, m_proposals->isOpen());
    });
    connect(m_proposals, &Proposals::applied, m_tabs, &DocumentTabs::edit);
    connect(m_proposals, &Proposals::failed, m_notice, &NoticeBar::report);
}

void MainWindow::addLeftDocks() {
    QDockWidget* recipes = addDock("recipes", tr("Recipes"), m_browser, Qt::LeftDockWidgetArea);
    addDock("stack", tr("Stack"), m_stack, Qt::LeftDockWidgetArea);
    addDock("repositories", tr("Repositories"), m_repositories, Qt::LeftDockWidgetArea);
    recipes->raise();
    connect(m_browser, &BrowserPane::editWanted, m_documentActions->editText, &QAction::trigger);
    connect(m_stack, &StackPane::placeChosen, m_tabs, &DocumentTabs::goTo);
}

void MainWindow::addInspector() {
    auto* inspector =
        new InspectorPane(m_workspace, m_documentActions->editText, m_documentActions->addToStack);
    QDockWidget* dock = addDock("inspector", tr("Inspector"), inspector, Qt::RightDockWidgetArea);
    resizeDocks({m_docks.first(), dock}, {270, 370}, Qt::Horizontal);
    connect(inspector, &InspectorPane::toolchainWanted, m_preview, &PreviewPage::changeToolchain);
    connect(inspector, &InspectorPane::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(m_tabs, &DocumentTabs::formWanted, inspector, [inspector] {
        reveal(inspector);
        inspector->focusWords();
    });
}

void MainWindow::addBottomDocks() {
    auto* problems = new ProblemsPane(m_workspace, m_builds);
    auto* build = new BuildPane(m_builds, m_buildActions->cancel());
    QDockWidget* dock = addDock("problems", tr("Problems"), problems, Qt::BottomDockWidgetArea);
    addDock("run", tr("Build"), build, Qt::BottomDockWidgetArea);
    resizeDocks({dock}, {200}, Qt::Vertical);
    connect(problems, &ProblemsPane::placeChosen, m_tabs, &DocumentTabs::goTo);
    auto* fixes = new FixActions(m_workspace, m_builds, *m_git->remotes, this);
    connect(problems, &ProblemsPane::fixChosen, fixes, &FixActions::apply);
    connect(fixes, &FixActions::checksumsWanted, m_authoringActions,
            &AuthoringActions::proposeChecksums);
    connect(fixes, &FixActions::failed, m_notice, &NoticeBar::report);
    connect(problems, &ProblemsPane::countChanged, dock, [dock](qsizetype count) {
        dock->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    });
    connect(m_buildActions, &BuildActions::problemsWanted, this, [problems] { reveal(problems); });
    connect(m_buildActions, &BuildActions::runWanted, this, [build] { reveal(build); });
    connect(&m_builds, &Builds::attached, this, [this, build] {
        if (m_builds.run() && m_builds.run()->running)
            reveal(build);
    });
}

void MainWindow::addGitPanes() {
    auto* changes = new ChangesPane(m_workspace, *m_git);
    auto* impactPane = new ImpactPane(m_workspace);
    QDockWidget* dock = addDock("changes", tr("Changes"), changes, Qt::BottomDockWidgetArea);
    addDock("history", tr("History"), new HistoryPane(m_workspace), Qt::BottomDockWidgetArea);
    addDock("impact", tr("Impact"), impactPane, Qt::BottomDockWidgetArea);
    findChild<QDockWidget*>("problems")->raise();
    connect(changes, &ChangesPane::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(changes, &ChangesPane::countChanged, dock, [dock](qsizetype count) {
        dock->setWindowTitle(count == 0 ? tr("Changes") : tr("Changes (%1)").arg(count));
    });
    connect(m_graph, &GraphPage::impactWanted, this, [impactPane] { reveal(impactPane); });

    auto* fetched = new FetchPage(*m_git);
    const int index = m_tabs->addTab(fetched, tr("Fetched"));
    m_tabs->setTabVisible(index, false);
    connect(m_git->remotes, &Remotes::impactChanged, this, [=, this] {
        const bool hasEffect = m_git->remotes->impact().has_value();
        if (!hasEffect && m_tabs->currentIndex() == index)
            showPage(m_graph);
        m_tabs->setTabVisible(index, hasEffect);
        if (hasEffect && !m_tabs->isEditing())
            showPage(fetched);
    });
    connect(fetched, &FetchPage::graphWanted, this, [this](const Comparison& comparison) {
        m_graph->showComparison(tr("the stack before the fetch"), comparison);
    });
    connect(m_git->remotes, &Remotes::failed, m_notice, &NoticeBar::report);
    connect(m_git->changes, &Changes::failed, m_notice, &NoticeBar::report);
    connect(m_git->changes, &Changes::done, m_notice, &QWidget::hide);
}

void MainWindow::addToolBar() {
    QToolBar* bar = QMainWindow::addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->layout()->setSpacing(6);
    bar->addWidget(new SubjectPicker(m_workspace));
    bar->addWidget(m_hosts);
    bar->addAction(m_hosts->settings);
    bar->addAction(m_buildActions->build());
    auto* build = qobject_cast<QToolButton*>(bar->widgetForAction(m_buildActions->build()));
    build->setAutoRaise(false);
    build->setStyleSheet("QToolButton { font-weight: bold; }");
    bar->addSeparator();
    for (QAction* action :
         {m_documentActions->save, m_documentActions->undo, m_documentActions->redo}) {
        action->setPriority(QAction::LowPriority); // An icon alone.
        bar->addAction(action);
    }
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addWidget(m_locator);
    connect(m_locator, &Locator::recipeChosen, this, [this](const RecipeFile& file) {
        Document* document = m_workspace.open(file);
        if (m_tabs->isEditing())
            m_tabs->edit(document);
        else
            m_workspace.select(document);
        m_tabs->currentWidget()->setFocus();
    });
}

void MainWindow::addStatusBar() {
    auto* reading = new ProgressStrip(tr("Stop reading recipes"));
    auto* transfer = new ProgressStrip(tr("Cancel the transfer"));
    statusBar()->addPermanentWidget(reading);
    statusBar()->addPermanentWidget(transfer);
    connect(&m_workspace.repositories(), &Repositories::progress, reading,
            [reading](int done, int total) {
                reading->report(done < total ? tr("Reading %L1 recipes").arg(total) : QString(),
                                done, total);
            });
    connect(reading, &ProgressStrip::stopWanted, &m_workspace.repositories(),
            &Repositories::stopIndexing);
    connect(m_git->remotes, &Remotes::progress, transfer, &ProgressStrip::report);
    connect(transfer, &ProgressStrip::stopWanted, m_git->cancel, &QAction::trigger);
    const auto saySaved = [this](const QString& path) { say(tr("Saved %1").arg(path)); };
    connect(m_tabs, &DocumentTabs::saved, this, saySaved);
    connect(&m_builds, &Builds::locked, this, saySaved);
    connect(m_git->changes, &Changes::done, this, &MainWindow::say);
    connect(m_supplies, &SupplyActions::done, this, &MainWindow::say);
    connect(m_assistant, &Assistant::declined, this, &MainWindow::say);
    connect(m_git->remotes, &Remotes::impactChanged, this, [this] {
        if (m_git->remotes->impact())
            say(tr("The Fetched tab says what the fetch means for the stack."));
    });
}

void MainWindow::restore() {
    connect(m_recovery, &Recovery::recovered, this, [this](const QList<Document*>& documents) {
        const QStringList titles =
            mapped(documents, [](const Document* d) { return d->file().title(); });
        statusBar()->showMessage(
            tr("Cairn did not close properly, and has kept your unsaved changes to %1.")
                .arg(titles.join(", ")));
    });
    const QString stack = m_state->restore();
    if (stack.isEmpty())
        openDemo("demo-stack.yaml");
    else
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
        m_builds.host().abandon();
    }
}

} // namespace cairn::ui
