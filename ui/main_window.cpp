#include "ui/main_window.h"

#include "ui/authoring/authoring_actions.h"
#include "ui/authoring/preview_page.h"
#include "ui/authoring/toolchain_page.h"
#include "ui/browser/browser_pane.h"
#include "ui/browser/repositories_pane.h"
#include "ui/browser/stack_pane.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/build_pane.h"
#include "ui/builds/plan_page.h"
#include "ui/document_actions.h"
#include "ui/editor/document_tabs.h"
#include "ui/graph/graph_page.h"
#include "ui/hosts/host_picker.h"
#include "ui/hosts/installed_page.h"
#include "ui/inspector/inspector_pane.h"
#include "ui/look.h"
#include "ui/notice_bar.h"
#include "ui/problems/problems_pane.h"
#include "ui/subject_picker.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QProgressBar>
#include <QSettings>
#include <QStatusBar>
#include <QStyleHints>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace cairn::ui {
namespace {

constexpr int messageMilliseconds = 10'000;

QSettings windowSettings() {
    return {configFolder() + "/window.ini", QSettings::IniFormat};
}

QString demoFile(const QString& name) {
    return installedPath("share/cairn/demo/" + name);
}

/// Brings forward the dock that holds a pane.
void reveal(QWidget* pane) {
    pane->parentWidget()->show();
    pane->parentWidget()->raise();
}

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
      m_preview(new PreviewPage(workspace, *m_proposals)),
      m_graph(new GraphPage(workspace, builds)),
      m_browser(
          new BrowserPane(workspace, {m_documentActions->editText, m_documentActions->addToStack})),
      m_stack(new StackPane(workspace, {m_documentActions->openStack, m_documentActions->saveStack,
                                        m_documentActions->addToStack})),
      m_repositories(new RepositoriesPane(workspace.repositories())),
      m_hosts(new HostPicker(workspace.repositories(), builds.host())) {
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
    addMenus();
    addToolBar();
    addStatusBar();

    connect(&workspace, &Workspace::failed, m_notice, &NoticeBar::report);
    connect(&builds, &Builds::failed, m_notice, &NoticeBar::report);
    connect(m_tabs, &DocumentTabs::failed, m_notice, &NoticeBar::report);
    connect(m_graph, &GraphPage::failed, m_notice, &NoticeBar::report);
    connect(m_repositories, &RepositoriesPane::failed, m_notice, &NoticeBar::report);
    connect(&workspace, &Workspace::documentEdited, m_notice, &QWidget::hide);
    connect(&workspace.repositories(), &Repositories::configured, m_notice, &QWidget::hide);
    restore();
}

void MainWindow::openFile(const QString& path) {
    m_documentActions->openFile(RecipeFile::onDisk(path));
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* pane,
                                 Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(pane);
    dock->setTitleBarWidget(new QWidget); // Its tab names it.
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
    connect(m_graph, &GraphPage::wanted, this, [this] { m_tabs->setCurrentWidget(m_graph); });
    connect(m_buildActions, &BuildActions::planWanted, this,
            [=, this] { m_tabs->setCurrentWidget(plan); });
    auto* middle = new QWidget;
    auto* layout = new QVBoxLayout(middle);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notice);
    layout->addWidget(m_tabs, 1);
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
    dock->raise();
    resizeDocks({dock}, {190}, Qt::Vertical);
    connect(problems, &ProblemsPane::placeChosen, m_tabs, &DocumentTabs::goTo);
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

void MainWindow::addMenus() {
    const DocumentActions& act = *m_documentActions;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions(
        {m_authoringActions->newRecipe, act.open, act.save, act.saveAs, act.saveAll, act.close});
    file->addSeparator();
    file->addAction(tr("Add a Re&pository…"), this, [this] {
        reveal(m_repositories);
        m_repositories->browse();
    });
    file->addAction(act.reload);
    file->addSeparator();
    file->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({act.undo, act.redo});
    edit->addSeparator();
    edit->addActions(
        {act.editText, m_authoringActions->applyFixes, m_authoringActions->updateChecksums});
    edit->addAction(tr("&Search Recipes"), tr("Ctrl+K"), this, [this] {
        reveal(m_browser);
        m_browser->startSearch();
    });

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addAction(tr("&Graph"), tr("Ctrl+G"), this, [this] {
        m_tabs->setCurrentWidget(m_graph);
        m_graph->setFocus();
    });
    view->addActions(m_graph->actions());
    view->addSeparator();
    view->addActions(mapped(m_docks, &QDockWidget::toggleViewAction));

    addStackMenu();

    QMenu* build = menuBar()->addMenu(tr("&Build"));
    build->addActions({m_buildActions->build(), m_buildActions->rebuild(),
                       m_buildActions->buildFromLock(), m_buildActions->cancel()});
    build->addSeparator();
    build->addActions({m_hosts->settings, m_hosts->add});

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Cairn"), this, [this] {
        QMessageBox::about(
            this, tr("About Cairn"),
            tr("Cairn %1\nA workbench for a cluster's software stack.\n\nThe manual is in %2.")
                .arg(QApplication::applicationVersion(), installedPath("share/doc/cairn")));
    });
}

void MainWindow::addStackMenu() {
    const DocumentActions& act = *m_documentActions;
    QMenu* stack = menuBar()->addMenu(tr("&Stack"));
    stack->addActions({act.newStack, act.newEnvironment, act.openStack});
    QMenu* demos = stack->addMenu(tr("Open a &Demo"));
    demos->addAction(tr("&EasyBuild"), this, [this] { openFile(demoFile("demo-stack.yaml")); });
    demos->addAction(tr("&Spack"), this, [this] { openFile(demoFile("spack.yaml")); })
        ->setObjectName("spackDemo");
    stack->addActions({act.saveStack, act.editStack, m_buildActions->writeLock()});
    stack->addSeparator();
    stack->addActions({act.addToStack, m_stack->removeAction()});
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
}

void MainWindow::addStatusBar() {
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Progress of reading recipes"));
    progress->setFormat(tr("Reading recipes: %v of %m"));
    progress->setFixedSize(280, fontMetrics().height() + 2);
    QToolButton* stop = iconButton("window-close", tr("Stop reading recipes"));
    stop->setFixedHeight(progress->height());
    const auto showProgress = [=](int done, int total) {
        progress->setMaximum(total);
        progress->setValue(done);
        progress->setVisible(done < total);
        stop->setVisible(done < total);
    };
    statusBar()->addPermanentWidget(progress);
    statusBar()->addPermanentWidget(stop);
    showProgress(0, 0);
    connect(&m_workspace.repositories(), &Repositories::progress, progress, showProgress);
    connect(stop, &QToolButton::clicked, &m_workspace.repositories(), &Repositories::stopIndexing);
    const auto saySaved = [this](const QString& path) {
        statusBar()->showMessage(tr("Saved %1").arg(path), messageMilliseconds);
    };
    connect(m_tabs, &DocumentTabs::saved, this, saySaved);
    connect(&m_builds, &Builds::locked, this, saySaved);
}

void MainWindow::restore() {
    const QSettings settings = windowSettings();
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("docks").toByteArray());
    m_builds.host().choose(settings.value("host", "local").toString());
    const QString last = settings.value("stack").toString();
    openFile(QFileInfo(last).isFile() ? last : demoFile("demo-stack.yaml"));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_tabs->settleAllChanges());
    QSettings settings = windowSettings();
    settings.setValue("geometry", saveGeometry());
    settings.setValue("docks", saveState());
    settings.setValue("host", m_builds.host().name());
    if (event->isAccepted())
        m_builds.host().abandon();
    if (const Document* stack = m_workspace.stack())
        settings.setValue("stack", stack->file().id());
}

} // namespace cairn::ui
