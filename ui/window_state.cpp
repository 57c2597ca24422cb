#include "ui/window_state.h"

#include "ui/editor/document_tabs.h"
#include "ui/editor/editor.h"

#include <QAction>
#include <QFileInfo>
#include <QMainWindow>
#include <QSettings>

namespace cairn::ui {
namespace {

QSettings stored() {
    return {configFolder() + "/window.ini", QSettings::IniFormat};
}

QString idOf(const Document* document) {
    return document ? document->file().id() : QString();
}

QList<QAction*> switchesOf(const QMainWindow* window) {
    return mapped(QStringList{"fold", "impliedArrows", "asTree"},
                  [&](const QString& name) { return window->findChild<QAction*>(name); });
}

} // namespace

WindowState::WindowState(QMainWindow* window, DocumentTabs* tabs, Workspace& workspace,
                         Builds& builds)
    : QObject(window), m_window(window), m_tabs(tabs), m_workspace(workspace), m_builds(builds) {}

QString WindowState::restore() {
    const QSettings settings = stored();
    m_window->restoreGeometry(settings.value("geometry").toByteArray());
    m_window->restoreState(settings.value("docks").toByteArray());
    m_builds.host().choose(settings.value("host", "local").toString());
    for (QAction* action : switchesOf(m_window))
        action->setChecked(settings.value(action->objectName(), action->isChecked()).toBool());
    connect(&m_workspace, &Workspace::analysed, this, &WindowState::restoreTabs,
            Qt::SingleShotConnection);
    const QString stack = settings.value("stack").toString();
    return QFileInfo(stack).isFile() ? stack : QString();
}

/// A file that has gone since is passed over in silence.
Document* WindowState::reopen(const QString& id) const {
    const Catalog& catalog = m_workspace.repositories().snapshot().catalog();
    const RecipeFile file = catalog.fileWithId(id);
    return !id.isEmpty() && catalog.contains(file) ? m_workspace.open(file) : nullptr;
}

void WindowState::restoreTabs() {
    const QSettings settings = stored();
    const bool untouched = m_tabs->currentIndex() == 0 &&
                           m_workspace.subject() == m_workspace.stack() &&
                           idOf(m_workspace.stack()) == settings.value("stack");
    const QVariantList cursors = settings.value("cursors").toList();
    const QStringList files = settings.value("tabs").toStringList();
    for (qsizetype i = 0; i < files.size(); ++i) {
        if (Document* document = reopen(files[i]))
            m_tabs->ensureEditor(document)->moveTo(cursors.value(i).toInt());
    }
    if (!untouched)
        return;
    Document* subject = reopen(settings.value("subject").toString());
    if (!subject || subject == m_workspace.subject())
        return restoreSelection();
    m_workspace.setSubject(subject);
    connect(&m_workspace, &Workspace::analysed, this, &WindowState::restoreSelection,
            Qt::SingleShotConnection);
}

void WindowState::restoreSelection() {
    const QSettings settings = stored();
    m_workspace.selectNode(settings.value("node").toString());
    if (Document* edited = reopen(settings.value("edited").toString()))
        m_tabs->edit(edited);
    else if (const int page = settings.value("page").toInt(); m_tabs->isTabVisible(page))
        m_tabs->setCurrentIndex(page);
}

void WindowState::save() const {
    QSettings settings = stored();
    settings.setValue("version", 1);
    settings.setValue("geometry", m_window->saveGeometry());
    settings.setValue("docks", m_window->saveState());
    settings.setValue("host", m_builds.host().name());
    for (const QAction* action : switchesOf(m_window))
        settings.setValue(action->objectName(), action->isChecked());
    const Editor* current = m_tabs->currentEditor();
    const QList<Editor*> editors = m_tabs->editors();
    settings.setValue("stack", idOf(m_workspace.stack()));
    settings.setValue("subject", idOf(m_workspace.subject()));
    settings.setValue("node", m_workspace.selectedNode());
    settings.setValue("edited", current ? idOf(&current->source()) : QString());
    settings.setValue("page", current ? 0 : m_tabs->currentIndex());
    settings.setValue("tabs", mapped(editors, [](const Editor* e) { return idOf(&e->source()); }));
    settings.setValue("cursors", mapped(editors, [](const Editor* editor) {
                          return QVariant(editor->textCursor().position());
                      }));
}

} // namespace cairn::ui
