#pragma once

#include "core/workspace/state/workspace.h"

namespace cairn::ui {

/// Finds the document that Undo and Redo mean. The form of a recipe may change that recipe, the
/// stack, or choices that are in no file, and each of them has a history of its own.
class EditOrder : public QObject {
    Q_OBJECT

public:
    EditOrder(Workspace& workspace, QObject* parent);

    /// Of `active`, the subject and the subject's choices, the last to have changed that has a step
    /// to give. Null if none has.
    Document* toUndo(Document* active) const { return latest(active, &Document::canUndo); }
    Document* toRedo(Document* active) const { return latest(active, &Document::canRedo); }

private:
    QString ownerOfChoices() const;
    Document* latest(Document* active, bool (Document::*hasStep)() const) const;

    Workspace& m_workspace;
    QList<QPointer<Document>> m_edited;           ///< The latest first.
    QHash<QString, QPointer<Document>> m_choices; ///< By the id of their recipe.
};

} // namespace cairn::ui
