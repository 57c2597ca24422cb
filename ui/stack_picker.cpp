#include "ui/stack_picker.h"

#include "ui/preferences.h"
#include "ui/shared/look.h"

#include <QAbstractItemView>
#include <QAction>
#include <QFileInfo>

namespace cairn::ui {

StackPicker::StackPicker(Workspace& workspace, const QList<QAction*>& actions)
    : m_workspace(workspace), m_actions(actions) {
    setAccessibleName(tr("What to build"));
    setPlaceholderText(tr("No stack is open"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(32);
    connect(&workspace, &Workspace::subjectChanged, this, &StackPicker::remember);
    connect(&workspace, &Workspace::documentSaved, this, &StackPicker::remember);
    connect(&workspace, &Workspace::documentEdited, this, &StackPicker::refresh);
    connect(this, &QComboBox::activated, this, &StackPicker::choose);
    refresh();
}

QStringList StackPicker::recentStacks() {
    return filtered(windowSettings().value("recent").toStringList(),
                    [](const QString& path) { return QFileInfo(path).isFile(); });
}

void StackPicker::remember() {
    constexpr qsizetype mostRecent = 8;
    if (const Document* stack = m_workspace.stack(); stack && stack->file().isOnDisk()) {
        QStringList paths = QStringList{stack->file().id()} + recentStacks();
        paths.removeDuplicates();
        windowSettings().setValue("recent", paths.mid(0, mostRecent));
    }
    refresh();
}

void StackPicker::showPopup() {
    refresh();
    const Document* stack = m_workspace.stack();
    for (const QString& path : recentStacks()) {
        const Document* other = m_workspace.documentOf(path);
        if (!stack || other != stack)
            addItem(path.section('/', -2) + (other && other->isModified() ? " *" : ""), path);
    }
    insertSeparator(count());
    for (QAction* action : m_actions)
        addItem(action->iconText(), QVariant::fromValue(action));
    view()->setMinimumWidth(view()->sizeHintForColumn(0));
    QComboBox::showPopup();
}

void StackPicker::refresh() {
    clear();
    const Document* stack = m_workspace.stack();
    const Document* subject = m_workspace.subject();
    if (subject && subject != stack)
        addItem(iconOf(Mark::Warning), tr("Trying %1").arg(subject->file().title()));
    if (stack)
        addItem(tr("Stack: %1").arg(stack->file().title()) + (stack->isModified() ? " *" : ""),
                stack->file().id());
    setCurrentIndex(subject ? 0 : -1);
    setToolTip(subject ? plainTip(subject->file().id()) : QString());
}

void StackPicker::choose() {
    const QVariant chosen = currentData();
    refresh();
    if (auto* action = chosen.value<QAction*>())
        action->trigger();
    else if (m_workspace.stack() && chosen == m_workspace.stack()->file().id())
        m_workspace.setSubject(m_workspace.stack());
    else if (chosen.isValid())
        m_workspace.openStack(RecipeFile::onDisk(chosen.toString()));
}

} // namespace cairn::ui
