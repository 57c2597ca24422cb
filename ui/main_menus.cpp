// The menu bar of MainWindow. The locator reaches whatever is in it.

#include "core/base/files.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/supply_actions.h"
#include "ui/changes/changes_mode.h"
#include "ui/changes/repositories_pane.h"
#include "ui/document_actions.h"
#include "ui/hosts/hosts_mode.h"
#include "ui/locator.h"
#include "ui/main_window.h"
#include "ui/manual_window.h"
#include "ui/preferences.h"
#include "ui/recipe/authoring_actions.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/recipe_mode.h"
#include "ui/shared/look.h"
#include "ui/stack/graph/graph_page.h"
#include "ui/stack/stack_mode.h"
#include "ui/stack/stack_table.h"
#include "ui/stack_picker.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace cairn::ui {

void MainWindow::addMenus() {
    const DocumentActions& act = *m_documentActions;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions(
        {m_authoringActions->newRecipe, act.open, act.save, act.saveAs, act.saveAll, act.close});
    file->addSeparator();
    file->addAction(act.reload);
    file->addSeparator();
    file->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);

    addEditMenu();
    addViewMenu();
    addStackMenu();
    addRepositoryMenu();

    const BuildActions& builds = *m_buildActions;
    QMenu* build = menuBar()->addMenu(tr("&Build"));
    build->addActions({builds.build, builds.rebuild, builds.buildFromLock, builds.cancel});
    build->addSeparator();
    build->addActions({builds.buildNode, m_showLog, act.tryRecipe});
    build->addSeparator();
    build->addActions({m_supplies->fetchSources, m_supplies->manageTools});
    build->addSeparator();
    build->addActions({m_hosts->settings, m_hosts->add});
    addHelpMenu();
}

void MainWindow::addEditMenu() {
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({m_documentActions->undo, m_documentActions->redo});
    edit->addSeparator();
    edit->addActions({m_documentActions->editText, m_authoringActions->applyFixes,
                      m_authoringActions->updateChecksums});
    edit->addSeparator();
    edit->addActions(m_recipe->editorActions());
    edit->addSeparator();
    edit->addAction(m_preferences->edit);
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions({m_stack->showTable, m_stack->showGraph, m_stack->showUpdates, m_showProblems,
                      m_preferences->darkColours});
    view->addSeparator();
    view->addActions(m_stack->graph->actions());

    QMenu* go = menuBar()->addMenu(tr("&Go"));
    go->addAction(tr("&To a Recipe or Command"), tr("Ctrl+K"), m_locator, &Locator::start)
        ->setObjectName("locate");
    go->addSeparator();
    go->addActions(m_modes->actions());
}

void MainWindow::addStackMenu() {
    const DocumentActions& act = *m_documentActions;
    QMenu* stack = menuBar()->addMenu(tr("&Stack"));
    stack->addActions({act.newStack, act.openStack});
    QMenu* recent = stack->addMenu(tr("Open Re&cent"));
    connect(stack, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const QString& path : StackPicker::recentStacks())
            recent->addAction(plainTitle(path), this, [=, this] { openFile(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* demos = stack->addMenu(tr("Open a &Demo"));
    demos->addAction(m_demo);
    demos
        ->addAction(tr("&Spack"), this,
                    [this] { openFile(installedPath("share/cairn/demo/spack.yaml")); })
        ->setObjectName("spackDemo");
    stack->addSeparator();
    stack->addActions({act.saveStack, m_stack->showSettings, act.editStack,
                       m_buildActions->writeLock, m_buildActions->writeToolLock,
                       m_buildActions->exportPinned});
    stack->addSeparator();
    stack->addActions(
        {m_addSoftware, act.addToStack, m_stack->table->remove, m_stack->useExternal});
}

void MainWindow::addRepositoryMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Repositories"));
    menu->addAction(tr("&Add a Folder…"), this, [this] {
        showMode(Mode::Changes);
        m_changes->repositories->browse();
    });
    menu->addAction(tr("Clone a &URL"), this, [this] {
        showMode(Mode::Changes);
        m_changes->repositories->setFocus();
    });
    menu->addActions(m_git->presets());
    menu->addSeparator();
    menu->addActions({m_git->fetch, m_git->cancel, m_git->fastForward, m_git->startHistory});
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Manual"), this, [this] { (new ManualWindow(this))->show(); })
        ->setObjectName("manual");
    help->addAction(tr("&About Cairn"), this, [this] {
        QMessageBox::about(this, tr("About Cairn"),
                           tr("Cairn %1\nA workbench for a cluster's software stack.")
                               .arg(QApplication::applicationVersion()));
    });
}

} // namespace cairn::ui
