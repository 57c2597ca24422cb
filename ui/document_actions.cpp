#include "ui/document_actions.h"

#include "ui/recipe/editor/document_tabs.h"
#include "ui/shared/look.h"
#include "ui/stack/new_stack_dialog.h"

#include <QAction>
#include <QFileDialog>

namespace cairn::ui {
namespace {

/// The stack file comes last, so that it never names a recipe that is not on disk yet.
QList<QPointer<Document>> unsavedOfStack(const Workspace& workspace) {
    QList<QPointer<Document>> unsaved;
    for (Document* document : workspace.modifiedDocuments()) {
        const bool isInGraph =
            workspace.subject() == workspace.stack() &&
            findBy(workspace.resolution().graph.nodes, &Node::file, document->file());
        if (document == workspace.stack())
            unsaved.append(document);
        else if (isInGraph || findBy(workspace.stackEntries(), &StackEntry::file, document->file()))
            unsaved.prepend(document);
    }
    return unsaved;
}

} // namespace

DocumentActions::DocumentActions(Workspace& workspace, Proposals& proposals, DocumentTabs* tabs)
    : QObject(tabs),
      open(make("open", tr("&Open…"), "document-open", QKeySequence::Open)),
      save(make("save", tr("&Save"), "document-save", QKeySequence::Save)),
      saveAs(make("saveAs", tr("Save &As…"), {}, tr("Ctrl+Shift+S"))),
      saveAll(make("saveAll", tr("Save A&ll"))),
      close(make("close", tr("&Close"), {}, tr("Ctrl+W"))),
      reload(make("reload", tr("&Reload from Disk"), "view-refresh", QKeySequence::Refresh)),
      undo(make("undo", tr("&Undo"), "edit-undo", QKeySequence::Undo)),
      redo(make("redo", tr("&Redo"), "edit-redo", tr("Ctrl+Shift+Z"))),
      editText(make("editText", tr("&Edit Recipe"), "document-edit", tr("Ctrl+E"))),
      newStack(make("newStack", tr("&New Stack…"), {}, QKeySequence::New)),
      openStack(make("openStack", tr("&Open Stack…"), "document-open", tr("Ctrl+Shift+O"))),
      saveStack(make("saveStack", tr("&Save Stack"), "document-save")),
      editStack(make("editStack", tr("&Edit Stack as Text"), "document-edit")),
      addToStack(make("addToStack", tr("&Add to Stack"), "list-add", tr("Ctrl+Shift+A"))),
      tryRecipe(make("tryRecipe", tr("Tr&y It Alone"))),
      m_workspace(workspace),
      m_proposals(proposals),
      m_tabs(tabs) {
    connectFileActions();
    connectStackActions();
    connect(tabs, &DocumentTabs::activeDocumentChanged, this, &DocumentActions::refresh);
    connect(&proposals, &Proposals::changed, this, &DocumentActions::refresh);
    connect(&workspace, &Workspace::graphChanged, this, &DocumentActions::refresh);
    connect(&workspace, &Workspace::documentSaved, this, &DocumentActions::refresh);
    connect(&workspace, &Workspace::stackChanged, this, &DocumentActions::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &DocumentActions::refresh);
    connect(&workspace, &Workspace::typingChanged, this, &DocumentActions::refresh);
    refresh();
}

QAction* DocumentActions::make(const char* name, const QString& text, const QString& iconName,
                               const QKeySequence& keys) {
    auto* action = new QAction(iconName.isEmpty() ? QIcon() : icon(iconName), text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    return action;
}

void DocumentActions::connectAfterEdits(QAction* action, const std::function<void()>& act) {
    connect(action, &QAction::triggered, this, [=, this] { m_workspace.afterEdits(act); });
}

void DocumentActions::connectFileActions() {
    connect(open, &QAction::triggered, this, [this] {
        ask(tr("Open"), tr("Recipes and stacks (*.eb package.py *.yaml *.yml spack.lock)"));
    });
    connectAfterEdits(save, [this] {
        if (Document* document = m_tabs->isEditing() ? m_tabs->documentToSave() : nullptr)
            m_tabs->save(document);
        else
            m_tabs->saveAll();
    });
    connectAfterEdits(saveAs, [this] { m_tabs->saveAs(m_tabs->activeDocument()); });
    connectAfterEdits(saveAll, [this] { m_tabs->saveAll(); });
    connectAfterEdits(close, [this] { m_tabs->closeCurrent(); });
    connect(reload, &QAction::triggered, &m_workspace, &Workspace::reload);
    connectAfterEdits(undo, [this] {
        Document* next = m_tabs->documentToUndo();
        if (m_proposals.canUndo(next))
            m_proposals.undo();
        else if (next)
            next->undo();
    });
    connect(redo, &QAction::triggered, this, [this] {
        Document* next = m_tabs->documentToRedo();
        if (m_proposals.canRedo(next))
            m_proposals.redo();
        else
            next->redo();
    });
    connect(editText, &QAction::triggered, this, [this] { m_tabs->edit(m_workspace.selection()); });
}

void DocumentActions::connectStackActions() {
    connect(openStack, &QAction::triggered, this,
            [this] { ask(tr("Open Stack"), tr("Stacks (*.yaml *.yml spack.lock)")); });
    connect(newStack, &QAction::triggered, this, [this] { askForNewStack({}); });
    tryRecipe->setToolTip(tr("Draw and build this recipe by itself, and leave the stack as it is"));
    connect(tryRecipe, &QAction::triggered, this, [this] {
        m_workspace.setSubject(m_workspace.selection());
        emit subjectChosen();
    });
    saveStack->setToolTip(tr("Save the stack file, and each edited recipe of the stack"));
    connectAfterEdits(saveStack, [this] {
        // Saving one document of a proposal saves the others too.
        for (const QPointer<Document>& document : unsavedOfStack(m_workspace)) {
            if (document && document->isModified() && !m_tabs->save(document))
                return;
        }
    });
    connect(editStack, &QAction::triggered, this, [this] { m_tabs->edit(m_workspace.stack()); });
    connect(addToStack, &QAction::triggered, this, [this] {
        const RecipeFile recipe = m_workspace.selection()->file();
        if (fitsStack(recipe))
            m_workspace.addToStack(recipe);
        else
            askForNewStack(recipe);
    });
}

bool DocumentActions::fitsStack(const RecipeFile& recipe) const {
    return m_workspace.stackEcosystem() ==
           &m_workspace.repositories().snapshot().ecosystemOf(recipe);
}

void DocumentActions::askForNewStack(const std::optional<RecipeFile>& first) {
    auto* dialog = new NewStackDialog(m_workspace, first, m_tabs->window());
    connect(dialog, &QDialog::accepted, this, &DocumentActions::subjectChosen);
    dialog->open();
}

void DocumentActions::ask(const QString& title, const QString& filter) {
    const Repositories::Entry* site = m_workspace.repositories().site();
    if (const QString path = QFileDialog::getOpenFileName(
            m_tabs->window(), title, site ? site->settings.folder : QString(), filter);
        !path.isEmpty())
        openFile(RecipeFile::onDisk(path));
}

void DocumentActions::openFile(const RecipeFile& file) {
    if (!m_workspace.repositories().snapshot().isStack(file))
        return m_tabs->edit(m_workspace.open(file));
    m_workspace.openStack(file);
    emit subjectChosen();
}

void DocumentActions::refresh() {
    const Document* stack = m_workspace.stack();
    const Document* selected = m_workspace.selection();
    const bool isTyping = m_workspace.isTyping();
    save->setEnabled(isTyping || !m_workspace.modifiedDocuments().isEmpty());
    saveAs->setEnabled(m_tabs->activeDocument() != nullptr);
    saveAll->setEnabled(isTyping || !m_workspace.modifiedDocuments().isEmpty());
    close->setEnabled(m_tabs->isEditing());
    undo->setEnabled(m_tabs->documentToUndo() || m_proposals.canUndo(nullptr));
    redo->setEnabled(m_tabs->documentToRedo() || m_proposals.canRedo(nullptr));
    editText->setEnabled(selected != nullptr);
    tryRecipe->setEnabled(selected && selected != m_workspace.subject());
    saveStack->setEnabled(stack && (isTyping || !unsavedOfStack(m_workspace).isEmpty()));
    editStack->setEnabled(stack != nullptr);
    addToStack->setText(!selected || fitsStack(selected->file()) ? tr("&Add to Stack")
                                                                 : tr("&Add to a New Stack…"));
    addToStack->setEnabled(
        selected && !findBy(m_workspace.stackEntries(), &StackEntry::file, selected->file()));
}

} // namespace cairn::ui
