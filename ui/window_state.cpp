#include "ui/window_state.h"

#include "ui/preferences.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"

#include <QAction>
#include <QActionGroup>
#include <QFileInfo>
#include <QMainWindow>
#include <QSettings>

namespace cairn::ui {
namespace {

QString idOf(const Document* document) {
    return document ? document->file().id() : QString();
}

QList<QAction*> switchesOf(const QMainWindow* window) {
    return mapped(QStringList{"fold", "impliedArrows", "asTree", "show:graph", "show:problems"},
                  [&](const QString& name) { return window->findChild<QAction*>(name); });
}

} // namespace

WindowState::WindowState(QMainWindow* window, DocumentTabs* tabs, Workspace& workspace,
                         TickedHosts& hosts)
    : QObject(window), m_window(window), m_tabs(tabs), m_workspace(workspace), m_hosts(hosts) {}

QString WindowState::restore() {
    const QSettings settings = windowSettings();
    m_window->restoreGeometry(settings.value("geometry").toByteArray());
    m_hosts.chosen().host().choose(settings.value("host", "local").toString());
    m_hosts.setTicked(settings.value("ticked").toStringList());
    for (QAction* action : switchesOf(m_window))
        action->setChecked(settings.value(action->objectName(), action->isChecked()).toBool());
    connect(&m_workspace, &Workspace::analysed, this, &WindowState::restoreTabs,
            Qt::SingleShotConnection);
    connect(&m_workspace, &Workspace::analysed, this, &WindowState::saveIfMoved);
    const QString stack = settings.value("stack").toString();
    return Preferences::reopensStack() && QFileInfo(stack).isFile() ? stack : QString();
}

QAction* WindowState::modeNamed(const QString& name) const {
    return m_window->findChild<QAction*>("show:" + name);
}

/// A file that has gone since is passed over in silence.
Document* WindowState::reopen(const QString& id) const {
    const Catalog& catalog = m_workspace.repositories().snapshot().catalog();
    const RecipeFile file = catalog.fileWithId(id);
    return !id.isEmpty() && catalog.contains(file) ? m_workspace.open(file) : nullptr;
}

void WindowState::restoreTabs() {
    const QSettings settings = windowSettings();
    const bool untouched = modeNamed("stack")->isChecked() &&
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
    const QSettings settings = windowSettings();
    m_workspace.selectNode(settings.value("node").toString());
    if (Document* edited = reopen(settings.value("edited").toString()))
        m_tabs->edit(edited);
    else if (QAction* mode = modeNamed(settings.value("mode").toString()))
        mode->trigger();
}

/// The stack and the host are remembered even if the session ends without closing the window.
void WindowState::saveIfMoved() const {
    const QSettings settings = windowSettings();
    const bool hasMoved = settings.value("stack") != idOf(m_workspace.stack()) ||
                          settings.value("host") != m_hosts.chosen().host().name();
    if (m_workspace.stack() && hasMoved)
        save();
}

void WindowState::save() const {
    QSettings settings = windowSettings();
    settings.setValue("version", 1);
    settings.setValue("geometry", m_window->saveGeometry());
    settings.setValue(
        "mode", modeNamed("stack")->actionGroup()->checkedAction()->objectName().section(':', 1));
    settings.setValue("ticked", m_hosts.ticked());
    settings.setValue("host", m_hosts.chosen().host().name());
    for (const QAction* action : switchesOf(m_window))
        settings.setValue(action->objectName(), action->isChecked());
    const Editor* current = m_tabs->isEditing() ? m_tabs->currentEditor() : nullptr;
    const QList<Editor*> editors = m_tabs->editors();
    settings.setValue("stack", idOf(m_workspace.stack()));
    settings.setValue("subject", idOf(m_workspace.subject()));
    settings.setValue("node", m_workspace.selectedNode());
    settings.setValue("edited", current ? idOf(&current->source()) : QString());
    settings.setValue("tabs", mapped(editors, [](const Editor* e) { return idOf(&e->source()); }));
    settings.setValue("cursors", mapped(editors, [](const Editor* editor) {
                          return QVariant(editor->textCursor().position());
                      }));
}

} // namespace cairn::ui
