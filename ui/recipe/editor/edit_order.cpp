#include "ui/recipe/editor/edit_order.h"

namespace cairn::ui {

EditOrder::EditOrder(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::documentEdited, this, [this](Document* document) {
        m_edited.removeIf([&](const Document* known) { return !known || known == document; });
        m_edited.prepend(document);
        if (document == m_workspace.choices() && m_workspace.selection())
            m_choices[ownerOfChoices()] = document;
    });
}

/// Choices that are in no file belong to the recipe that is being tried, or else to the selection.
QString EditOrder::ownerOfChoices() const {
    const bool isTrial = m_workspace.subject() != m_workspace.stack();
    const Document* owner = isTrial ? m_workspace.subject() : m_workspace.selection();
    return owner ? owner->file().id() : QString();
}

Document* EditOrder::latest(Document* active, bool (Document::*hasStep)() const) const {
    const QList<Document*> inView{active, m_workspace.subject(), m_choices.value(ownerOfChoices())};
    for (Document* document : m_edited) {
        if (document && inView.contains(document) && (document->*hasStep)())
            return document;
    }
    return nullptr;
}

} // namespace cairn::ui
