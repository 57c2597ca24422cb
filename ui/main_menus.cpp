// The menu bar of MainWindow. The locator reaches whatever is in it.
#include "ui/authoring/authoring_actions.h"
#include "ui/browser/locator.h"
#include "ui/browser/repositories_pane.h"
#include "ui/browser/stack_pane.h"
#include "ui/builds/build_actions.h"
#include "ui/builds/supply_actions.h"
#include "ui/document_actions.h"
#include "ui/editor/assistant.h"
#include "ui/editor/document_tabs.h"
#include "ui/editor/find_bar.h"
#include "ui/graph/graph_page.h"
#include "ui/history/git_actions.h"
#include "ui/hosts/host_picker.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QKeyEvent>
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

    QMenu* build = menuBar()->addMenu(tr("&Build"));
    build->addActions({m_buildActions->build(), m_buildActions->rebuild(),
                       m_buildActions->buildFromLock(), m_buildActions->cancel()});
    build->addSeparator();
    build->addActions({m_supplies->fetchSources, m_supplies->manageTools});
    build->addSeparator();
    build->addActions({m_hosts->settings, m_hosts->add});

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Cairn"), this, [this] {
        QMessageBox::about(
            this, tr("About Cairn"),
            tr("Cairn %1\nA workbench for a cluster's software stack.\n\nThe manual is in %2.")
                .arg(QApplication::applicationVersion(), installedPath("share/doc/cairn")));
    });
}

void MainWindow::addEditMenu() {
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({m_documentActions->undo, m_documentActions->redo});
    edit->addSeparator();
    edit->addActions({m_documentActions->editText, m_authoringActions->applyFixes,
                      m_authoringActions->updateChecksums});
    edit->addSeparator();
    edit->addActions({m_find->find, m_find->findNext, m_find->findPrevious});
    edit->addActions(m_assistant->actions());
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(m_graph->actions());
    view->addSeparator();
    view->addMenu(tr("Pane&s"))->addActions(mapped(m_docks, &QDockWidget::toggleViewAction));

    QMenu* go = menuBar()->addMenu(tr("&Go"));
    go->addAction(tr("&To a Recipe or Command"), tr("Ctrl+K"), m_locator, &Locator::start)
        ->setObjectName("locate");
    go->addSeparator();
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (m_tabs->isTabVisible(index))
            go->addAction(m_tabs->tabText(index), index == 0 ? tr("Ctrl+G") : QString(), this,
                          [this, page = m_tabs->widget(index)] { showPage(page); });
    }
    go->addSeparator();
    for (qsizetype i = 0; i < m_docks.size(); ++i) {
        go->addAction(m_docks[i]->windowTitle(), tr("Alt+%1").arg(i + 1), this,
                      [pane = m_docks[i]->widget()] {
                          reveal(pane);
                          pane->setFocus(Qt::ShortcutFocusReason);
                          if (!pane->focusProxy())
                              QCoreApplication::postEvent(
                                  pane, new QKeyEvent(QEvent::KeyPress, Qt::Key_Tab, {}));
                      })
            ->setObjectName("go:" + m_docks[i]->objectName());
    }
}

void MainWindow::addRepositoryMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Repositories"));
    menu->addAction(tr("&Add a Folder…"), this, [this] {
        reveal(m_repositories);
        m_repositories->browse();
    });
    menu->addAction(tr("Clone a &URL"), this, [this] {
        reveal(m_repositories);
        m_repositories->setFocus();
    });
    menu->addActions(m_git->presets());
    menu->addSeparator();
    menu->addActions({m_git->fetch, m_git->cancel, m_git->fastForward, m_git->startHistory});
}

void MainWindow::addStackMenu() {
    const DocumentActions& act = *m_documentActions;
    QMenu* stack = menuBar()->addMenu(tr("&Stack"));
    stack->addActions({act.newStack, act.newEnvironment, act.openStack});
    QMenu* demos = stack->addMenu(tr("Open a &Demo"));
    demos->addAction(tr("&EasyBuild"), this, [this] { openDemo("demo-stack.yaml"); });
    demos->addAction(tr("&Spack"), this, [this] { openDemo("spack.yaml"); })
        ->setObjectName("spackDemo");
    stack->addActions({act.saveStack, act.editStack, m_buildActions->writeLock(),
                       m_buildActions->exportPinned()});
    stack->addSeparator();
    stack->addActions({act.addToStack, m_stack->removeAction()});
    stack->addMenu(m_authoringActions->moveStack);
}

void MainWindow::openDemo(const QString& name) {
    openFile(installedPath("share/cairn/demo/" + name));
}

} // namespace cairn::ui
