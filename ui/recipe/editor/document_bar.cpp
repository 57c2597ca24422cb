#include "ui/recipe/editor/document_bar.h"

#include "ui/recipe/editor/document_tabs.h"

#include <QGuiApplication>

namespace cairn::ui {

DocumentBar::DocumentBar(Workspace& workspace, DocumentTabs* tabs)
    : OfferBar(tr("About this file")),
      m_workspace(workspace),
      m_tabs(tabs),
      m_watch(new DiskWatch(workspace, this)) {
    connect(tabs, &DocumentTabs::activeDocumentChanged, this, &DocumentBar::refresh);
    connect(m_watch, &DiskWatch::changed, this, &DocumentBar::refresh);
    connect(&workspace.repositories(), &Repositories::opened, m_watch, &DiskWatch::look);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, m_watch, &DiskWatch::look);
}

void DocumentBar::refresh() {
    Document* document = m_tabs->activeDocument();
    if (!document || !(m_tabs->isEditing() || document->isModified()))
        return hide();
    const Repositories& repositories = m_workspace.repositories();
    const Repositories::Entry* holder = repositories.holding(document->file());
    const Repositories::Entry* site = repositories.site();
    if (m_watch->hasDiskConflict(document)) {
        offer(tr("%1 has changed on disk, and has unsaved changes here.")
                  .arg(document->file().title()),
              {{tr("Take the File's Text"), [=, this] { m_watch->reloadFromDisk(document); }},
               {tr("Keep Mine"), [=, this] { m_watch->keepText(document); }}});
    } else if (holder && site && holder != site &&
               repositories.snapshot().isRecipe(document->file())) {
        offer(tr("This recipe belongs to the %1 repository. Saving copies it to %2, with its "
                 "patches.")
                  .arg(holder->settings.name, site->settings.name),
              {{tr("Copy It Now"), [=, this] { m_tabs->save(document); }}});
    } else {
        hide();
    }
}

} // namespace cairn::ui
