#include "ui/recipe/authoring_actions.h"

#include "core/workspace/queries/hosts.h"
#include "ui/recipe/new_recipe_dialog.h"

#include <QAction>

namespace cairn::ui {

AuthoringActions::AuthoringActions(Workspace& workspace, ChosenHost& host, QWidget* parent)
    : QObject(parent),
      newRecipe(new QAction(tr("&New Recipe…"), this)),
      updateChecksums(new QAction(tr("Update &Checksums"), this)),
      applyFixes(new QAction(tr("Apply Safe &Fixes"), this)),
      m_workspace(workspace),
      m_host(host) {
    newRecipe->setObjectName("newRecipe");
    newRecipe->setShortcut(tr("Ctrl+Shift+N"));
    updateChecksums->setObjectName("updateChecksums");
    applyFixes->setObjectName("applyFixes");
    connect(newRecipe, &QAction::triggered, this, [=, this] { askForRecipe(parent); });
    connect(updateChecksums, &QAction::triggered, this, [this] {
        m_workspace.afterEdits(
            [this, file = m_workspace.selection()->file()] { proposeChecksums(file); });
    });
    connect(applyFixes, &QAction::triggered, this, [this] {
        emit proposed(
            [file = m_workspace.selection()->file()](const Author& author, const std::stop_token&) {
                return author.applySafeFixes({file});
            });
    });
    connect(&workspace, &Workspace::selectionChanged, this, &AuthoringActions::refresh);
    refresh();
}

void AuthoringActions::refresh() {
    updateChecksums->setEnabled(m_workspace.selection() != nullptr);
    applyFixes->setEnabled(m_workspace.selection() != nullptr);
}

void AuthoringActions::askForRecipe(QWidget* parent) {
    auto* dialog = new NewRecipeDialog(m_workspace, parent);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        emit proposed([recipe = dialog->recipe()](const Author& author, const std::stop_token&) {
            return author.create(recipe);
        });
    });
    dialog->open();
}

/// Downloads get a connection of their own, which Discard can end.
void AuthoringActions::proposeChecksums(const RecipeFile& recipe) {
    const HostSettings local = m_workspace.repositories().configuration().localHost();
    emit proposed([file = recipe, host = m_host.host(),
                   snapshot = m_workspace.repositories().snapshot(),
                   local](const Author& author, const std::stop_token& stop) {
        const std::shared_ptr<Host> own = openHost(snapshot, local, local.tree.sourceFolders);
        const std::stop_callback abandon(stop, [&] { own->here().agent().abandon(); });
        return author.updateChecksums({file}, own->here(), host.get());
    });
}

} // namespace cairn::ui
