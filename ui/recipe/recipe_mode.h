#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/proposals.h"

#include <QWidget>

namespace cairn::ui {

class Assistant;
class DocumentTabs;
class FindBar;
class FormView;
class Placeholder;

/// The selected recipe as a form beside its text. A field and its lines highlight each other.
class RecipeMode : public QWidget {
    Q_OBJECT

public:
    /// The actions become buttons above the form, and `browse` is the next step while no file is
    /// open.
    RecipeMode(Workspace& workspace, Proposals& proposals, DocumentTabs* tabs,
               const QList<QAction*>& actions, QAction* browse);

    /// What the Edit menu offers for the text. They are hidden in every other mode.
    QList<QAction*> editorActions() const;

signals:
    void toolchainWanted(const QString& toolchain);
    void proposed(const cairn::Proposals::Request& request);
    void declined(const QString& words);

private:
    QWidget* makeFormSide(Proposals& proposals, const QList<QAction*>& actions);
    void showEditor();

    Workspace& m_workspace;
    DocumentTabs* m_tabs;
    QAction* m_browse;
    Assistant* m_assistant;
    FindBar* m_find;
    FormView* m_form;
    QWidget* m_formSide = nullptr;
    Placeholder* m_placeholder = nullptr;
    QMetaObject::Connection m_cursorFollower;
};

} // namespace cairn::ui
