#include "ui/recipe/recipe_mode.h"

#include "ui/recipe/editor/assistant.h"
#include "ui/recipe/editor/document_bar.h"
#include "ui/recipe/editor/document_tabs.h"
#include "ui/recipe/editor/editor.h"
#include "ui/recipe/editor/find_bar.h"
#include "ui/recipe/toolchain_page.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/form_view.h"
#include "ui/shared/look.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/recipe_header.h"

#include <QAction>
#include <QSplitter>
#include <QToolButton>

namespace cairn::ui {

RecipeMode::RecipeMode(Workspace& workspace, Proposals& proposals, DocumentTabs* tabs,
                       const QList<QAction*>& actions, QAction* browse)
    : m_workspace(workspace),
      m_tabs(tabs),
      m_browse(browse),
      m_assistant(new Assistant(workspace, tabs)),
      m_find(new FindBar(tabs)),
      m_form(new FormView(workspace, OptionGroup::Scope::Recipe)) {
    m_formSide = makeFormSide(proposals, actions);
    QWidget* text = column({tabs, m_find, new DocumentBar(workspace, tabs)}, tabs);
    m_placeholder = new Placeholder(split(Qt::Horizontal, m_formSide, 9, text, 11));
    fill(this, {m_placeholder}, m_placeholder);

    connect(m_assistant, &Assistant::declined, this, &RecipeMode::declined);
    connect(tabs, &QTabWidget::currentChanged, this, &RecipeMode::showEditor);
    connect(tabs, &DocumentTabs::formWanted, m_form, &FormView::focusWords);
    connect(tabs, &DocumentTabs::activeDocumentChanged, this, [this] {
        for (QAction* action : editorActions())
            action->setVisible(m_tabs->isVisible());
    });
    connect(m_form, &FormView::fieldEntered, this, [this](const Location& place) {
        m_form->markFieldAt(place);
        if (Editor* editor = m_tabs->currentEditor())
            editor->markLines(place);
    });
    showEditor();
}

QList<QAction*> RecipeMode::editorActions() const {
    return QList{m_find->find, m_find->findNext, m_find->findPrevious} + m_assistant->actions();
}

QWidget* RecipeMode::makeFormSide(Proposals& proposals, const QList<QAction*>& actions) {
    m_form->followSelection();
    auto* toolchain = new ToolchainPage(m_workspace, proposals);
    QTabWidget* pages = plainTabs();
    pages->setTabBarAutoHide(true);
    pages->addTab(m_form, tr("Form"));
    toolchain->setParent(pages);
    toolchain->hide();
    connect(&m_workspace, &Workspace::formChanged, this, [=, this] {
        const Document* selected = m_workspace.selection();
        const bool hasToolchain =
            selected &&
            m_workspace.repositories().snapshot().ecosystemOf(selected->file()).toolchains;
        if (!hasToolchain)
            pages->removeTab(1);
        else if (pages->count() == 1)
            pages->addTab(toolchain, tr("Toolchain"));
    });
    connect(m_form, &FormView::toolchainWanted, this, &RecipeMode::toolchainWanted);
    connect(m_form, &FormView::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(toolchain, &ToolchainPage::placeChosen, m_tabs, &DocumentTabs::goTo);
    connect(toolchain, &ToolchainPage::proposed, this, &RecipeMode::proposed);
    auto buttons =
        mapped(actions, [](QAction* action) -> QWidget* { return actionButton(action); });
    return column({new RecipeHeader(m_workspace), bar(buttons << nullptr), pages}, pages);
}

/// A stack or a patch has no form, so its text gets all the room.
void RecipeMode::showEditor() {
    Editor* editor = m_tabs->currentEditor();
    m_placeholder->setMessage(editor ? QString() : tr("No recipe is open."), m_browse);
    setFocusProxy(editor);
    disconnect(m_cursorFollower);
    if (!editor)
        return;
    m_formSide->setVisible(m_workspace.repositories().snapshot().isRecipe(editor->source().file()));
    m_cursorFollower = connect(editor, &QPlainTextEdit::cursorPositionChanged, this, [=, this] {
        if (!editor->hasFocus())
            return;
        editor->markLines({});
        m_form->markFieldAt(editor->cursorPlace());
    });
}

} // namespace cairn::ui
