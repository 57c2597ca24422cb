#include "ui/recipe/editor/document_tabs.h"

#include "core/workspace/queries/editing.h"
#include "ui/recipe/editor/edit_order.h"
#include "ui/recipe/editor/editor.h"
#include "ui/shared/look.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QTabBar>
#include <QToolButton>

namespace cairn::ui {
namespace {

constexpr int widestTitle = 300;

int ask(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Warning, DocumentTabs::tr("Cairn"), text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

DocumentTabs::DocumentTabs(Workspace& workspace, Builds& builds)
    : m_workspace(workspace), m_builds(builds), m_order(new EditOrder(workspace, this)) {
    setDocumentMode(true);
    connect(this, &QTabWidget::currentChanged, this, [this](int index) {
        if (const Editor* editor = editorAt(index);
            editor && isVisible() && isRecipe(&editor->source()))
            m_workspace.select(&editor->source());
        emit activeDocumentChanged();
    });
    connect(&workspace, &Workspace::documentEdited, this, [this](Document* document) {
        if (document->isModified())
            ensureEditor(document);
        updateTitle(document);
    });
    connect(&workspace, &Workspace::documentSaved, this, &DocumentTabs::updateTitle);
    connect(&workspace, &Workspace::documentClosing, this, [this](Document* document) {
        if (Editor* editor = editorOf(document)) {
            removeTab(indexOf(editor));
            editor->deleteLater();
        }
    });
    connect(&workspace, &Workspace::selectionChanged, this, &DocumentTabs::followSelection);
    connect(&workspace, &Workspace::selectionChanged, this, &DocumentTabs::closeUnseenDocuments,
            Qt::QueuedConnection);
    connect(&workspace, &Workspace::subjectChanged, this, &DocumentTabs::activeDocumentChanged);
    connect(&workspace, &Workspace::problemsChanged, this, &DocumentTabs::showProblems);
    connect(&builds, &Builds::planChanged, this, &DocumentTabs::showProblems);
}

Editor* DocumentTabs::editorAt(int index) const {
    return qobject_cast<Editor*>(widget(index));
}

QList<Editor*> DocumentTabs::editors() const {
    QList<Editor*> all;
    for (int index = 0; index < count(); ++index) {
        if (Editor* editor = editorAt(index))
            all.append(editor);
    }
    return all;
}

Editor* DocumentTabs::editorOf(const Document* document) const {
    return filtered(editors(), [&](const Editor* one) { return &one->source() == document; })
        .value(0);
}

Editor* DocumentTabs::ensureEditor(Document* document) {
    if (!editorOf(document)) {
        auto* editor = new Editor(
            *document, syntaxOf(m_workspace.repositories().snapshot(), document->file()));
        QToolButton* close = iconButton("window-close", tr("Close"));
        close->setFixedSize(16, 16); // No taller than the text, or the bar would grow.
        connect(
            close, &QToolButton::clicked, editor, [=, this] { closeTab(indexOf(editor)); },
            Qt::QueuedConnection);
        tabBar()->setTabButton(addTab(editor, {}), QTabBar::RightSide, close);
        updateTitle(document);
        showProblems();
    }
    return editorOf(document);
}

void DocumentTabs::edit(Document* document) {
    if (!document)
        return;
    if (isRecipe(document))
        m_workspace.select(document);
    m_selectionIsNewer = false;
    setCurrentWidget(ensureEditor(document));
    emit wanted();
    currentWidget()->setFocus();
}

bool DocumentTabs::isRecipe(const Document* document) const {
    return m_workspace.repositories().snapshot().isRecipe(document->file());
}

/// An editor of one recipe beside the form of another would mislead. The stack's editor stays,
/// since typing there may change the selection.
void DocumentTabs::followSelection() {
    m_selectionIsNewer = true;
    if (isVisible() && (!currentEditor() || isRecipe(&currentEditor()->source())))
        catchUpWithSelection();
    emit activeDocumentChanged();
}

void DocumentTabs::catchUpWithSelection() {
    if (std::exchange(m_selectionIsNewer, false) && m_workspace.selection())
        setCurrentWidget(ensureEditor(m_workspace.selection()));
}

void DocumentTabs::showEvent(QShowEvent* event) {
    QTabWidget::showEvent(event);
    emit activeDocumentChanged();
}

void DocumentTabs::hideEvent(QHideEvent* /*event*/) {
    emit activeDocumentChanged();
}

void DocumentTabs::goTo(const Location& location) {
    if (RecipeFile::typedWithId(location.file)) {
        emit wanted();
        emit formWanted();
    } else if (Document* document = m_workspace.open(location)) {
        edit(document);
        editorOf(document)->goTo(location);
    }
}

Document* DocumentTabs::activeDocument() const {
    if (isEditing())
        return &currentEditor()->source();
    return m_workspace.selection() ? m_workspace.selection() : m_workspace.subject();
}

Document* DocumentTabs::documentToSave() const {
    for (Document* document : {activeDocument(), m_workspace.subject(), m_workspace.stack()}) {
        if (document && document->isModified())
            return document;
    }
    return nullptr;
}

Document* DocumentTabs::documentToUndo() const {
    return m_order->toUndo(activeDocument());
}

Document* DocumentTabs::documentToRedo() const {
    return m_order->toRedo(activeDocument());
}

void DocumentTabs::updateTitle(Document* document) {
    if (const int index = indexOf(editorOf(document)); index >= 0) {
        setTabText(index, plainTitle(fontMetrics().elidedText(document->file().title(),
                                                              Qt::ElideRight, widestTitle)) +
                              (document->isModified() ? " *" : ""));
        setTabToolTip(index, plainTip(document->file().id()));
    }
    emit activeDocumentChanged();
}

void DocumentTabs::showProblems() {
    const Problems problems = m_builds.problems() + m_workspace.problemsOutsideGraph();
    for (Editor* editor : editors()) {
        if (m_workspace.isAnalysed(editor->source()))
            editor->setProblems(problems);
    }
}

void DocumentTabs::closeTab(int index) {
    if (const Editor* editor = editorAt(index); editor && settleChanges(&editor->source()))
        m_workspace.close(&editor->source());
}

/// Browsing opens a document for each recipe that it passes. Typed text has nowhere else to live.
void DocumentTabs::closeUnseenDocuments() {
    for (Document* document : QList(m_workspace.documents())) {
        const bool inUse = document == m_workspace.stack() || document == m_workspace.subject() ||
                           document == m_workspace.selection() || document->file().isSpec;
        if (!inUse && !editorOf(document))
            m_workspace.close(document);
    }
}

bool DocumentTabs::report(Document* document, const Result<>& result) {
    if (result)
        emit saved(document->file().id());
    else
        emit failed(result.error());
    return result.has_value();
}

bool DocumentTabs::save(Document* document) {
    const Result<> result = m_workspace.save(document);
    if (result || result.error().code != u"would-overwrite")
        return report(document, result);
    const QString question = tr("%1 Replace it with this text?").arg(result.error().message);
    return ask(this, question, QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save &&
           report(document, m_workspace.save(document, true));
}

bool DocumentTabs::saveAs(Document* document) {
    const RecipeFile& file = document->file();
    const QString path = QFileDialog::getSaveFileName(this, tr("Save As"),
                                                      file.isOnDisk() ? file.id() : file.name());
    return !path.isEmpty() &&
           report(document, m_workspace.saveAs(document, RecipeFile::onDisk(path), true));
}

bool DocumentTabs::saveAll() {
    return std::ranges::all_of(m_workspace.modifiedDocuments(),
                               [this](Document* d) { return save(d); });
}

bool DocumentTabs::settleChanges(Document* document) {
    if (!document || !document->isModified())
        return true;
    const int answer =
        ask(this, tr("%1 has changes that are not saved.").arg(document->file().title()),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(document));
}

bool DocumentTabs::settleAllChanges() {
    const QList<Document*> modified = m_workspace.modifiedDocuments();
    if (modified.size() < 2)
        return settleChanges(modified.value(0));
    const int answer =
        ask(this, tr("%1 files have changes that are not saved.").arg(modified.size()),
            QMessageBox::SaveAll | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::SaveAll && saveAll());
}

} // namespace cairn::ui
