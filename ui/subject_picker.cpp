#include "ui/subject_picker.h"

namespace cairn::ui {

SubjectPicker::SubjectPicker(Workspace& workspace) : m_workspace(workspace) {
    setAccessibleName(tr("What to build"));
    setToolTip(tr("What the graph shows, and Build builds"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(40);
    connect(&workspace, &Workspace::subjectChanged, this, &SubjectPicker::refresh);
    connect(&workspace, &Workspace::documentSaved, this, &SubjectPicker::refresh);
    connect(this, &QComboBox::activated, this, [this] {
        if (Document* chosen = m_workspace.documentOf(currentData().toString()))
            m_workspace.setSubject(chosen);
    });
}

void SubjectPicker::showPopup() {
    refresh();
    QComboBox::showPopup();
}

void SubjectPicker::refresh() {
    clear();
    for (const Document* document : m_workspace.documents()) {
        const RecipeFile& file = document->file();
        if (document == m_workspace.stack())
            insertItem(0, tr("Stack: %1").arg(file.title()), file.id());
        else if (document == m_workspace.subject() ||
                 (!file.isSpec && m_workspace.repositories().snapshot().isRecipe(file)))
            addItem(tr("Recipe: %1").arg(file.title()), file.id());
    }
    setCurrentIndex(m_workspace.subject() ? findData(m_workspace.subject()->file().id()) : -1);
}

} // namespace cairn::ui
