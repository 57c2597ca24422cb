#include "ui/editor/edit_order.h"

namespace cairn::ui {

EditOrder::EditOrder(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::documentEdited, this, [this](Document* document) {
        m_edited.removeIf([&](const Document* known) { return !known || known == document; });
        m_edited.prepend(document);
        if (document == m_workspace.choices() && m_workspace.subject())
            m_choices[m_workspace.subject()->file().id()] = document;
    });
}

Document* EditOrder::latest(Document* active, bool (Document::*hasStep)() const) const {
    Document* subject = m_workspace.subject();
    const QList<Document*> inView{active, subject,
                                  subject ? m_choices.value(subject->file().id()) : nullptr};
    for (Document* document : m_edited) {
        if (document && inView.contains(document) && (document->*hasStep)())
            return document;
    }
    return nullptr;
}

} // namespace cairn::ui
