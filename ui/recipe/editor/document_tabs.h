#pragma once

#include "core/workspace/state/builds.h"

#include <QSet>
#include <QTabWidget>

namespace cairn::ui {

class EditOrder;
class Editor;

/// An editor for each document that has been opened or changed. It asks before any text is lost.
class DocumentTabs : public QTabWidget {
    Q_OBJECT

public:
    DocumentTabs(Workspace& workspace, Builds& builds);

    void edit(Document* document);

    /// Goes to the selection's editor, unless the user has gone to another since it was selected.
    void catchUpWithSelection();

    /// Gives it a tab, and does not go there.
    Editor* ensureEditor(Document* document);
    Editor* currentEditor() const { return editorAt(currentIndex()); }
    QList<Editor*> editors() const;

    /// A file that is neither a recipe nor the stack is only shown, so the selection stays.
    void goTo(const Location& location);

    /// The one in the editor that is showing, or else the selected recipe, or else the subject.
    Document* activeDocument() const;

    /// The active document, or else the stack if the form has put its changes there. May be null.
    Document* documentToSave() const;
    Document* documentToUndo() const;
    Document* documentToRedo() const;

    /// Each is false if it failed, or the user thought better of it.
    bool save(Document* document);
    bool saveAs(Document* document);
    bool saveAll();
    bool settleAllChanges();

    bool isEditing() const { return isVisible() && currentEditor(); }
    void closeCurrent() { closeTab(currentIndex()); }

signals:
    /// An editor is to be seen, perhaps from another mode.
    void wanted();

    /// The active document is another one, or has changed.
    void activeDocumentChanged();

    /// A place has been asked for in text that is in no file, which only the form shows.
    void formWanted();
    void saved(const QString& path);
    void failed(const cairn::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void followSelection();
    Editor* editorAt(int index) const;
    Editor* editorOf(const Document* document) const;
    bool isRecipe(const Document* document) const;
    void updateTitle(Document* document);
    void showProblems();
    bool settleChanges(Document* document);
    void closeTab(int index);
    void closeUnseenDocuments();
    bool report(Document* document, const Result<>& result);

    Workspace& m_workspace;
    Builds& m_builds;
    EditOrder* m_order;
    bool m_selectionIsNewer = false;
};

} // namespace cairn::ui
