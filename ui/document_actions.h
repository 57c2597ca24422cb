#pragma once

#include "core/workspace/state/proposals.h"

#include <QKeySequence>

class QAction;

namespace cairn::ui {

class DocumentTabs;

/// What the File, Edit and Stack menus do, each enabled only when it can.
class DocumentActions : public QObject {
    Q_OBJECT

public:
    DocumentActions(Workspace& workspace, Proposals& proposals, DocumentTabs* tabs);

    QAction* const open;
    QAction* const save;
    QAction* const saveAs;
    QAction* const saveAll;
    QAction* const close;
    QAction* const reload;
    QAction* const undo;
    QAction* const redo;
    QAction* const editText;
    QAction* const newStack;
    QAction* const openStack;
    QAction* const saveStack;
    QAction* const editStack;
    QAction* const addToStack;
    QAction* const tryRecipe;

    /// A recipe is shown as text, and a stack as the window's home.
    void openFile(const RecipeFile& file);

signals:
    /// The user has opened a stack, or has chosen to try a recipe.
    void subjectChosen();

private:
    QAction* make(const char* name, const QString& text, const QString& iconName = {},
                  const QKeySequence& keys = {});
    void connectAfterEdits(QAction* action, const std::function<void()>& act);
    void connectFileActions();
    void connectStackActions();
    bool fitsStack(const RecipeFile& recipe) const;
    void askForNewStack(const std::optional<RecipeFile>& first);
    void ask(const QString& title, const QString& filter);
    void refresh();

    Workspace& m_workspace;
    Proposals& m_proposals;
    DocumentTabs* m_tabs;
};

} // namespace cairn::ui
