#include "ui/recipe/authoring_actions.h"

#include "core/workspace/queries/hosts.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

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
    const Document* selected = m_workspace.selection();
    const bool rewritable =
        selected && m_workspace.repositories().snapshot().ecosystemOf(selected->file()).authoring;
    updateChecksums->setEnabled(rewritable);
    applyFixes->setEnabled(rewritable);
}

void AuthoringActions::askForRecipe(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(tr("New Recipe"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* name = new QLineEdit;
    auto* version = new QLineEdit;
    auto* start = new QComboBox;
    name->setAccessibleName(tr("Name of the new recipe"));
    version->setAccessibleName(tr("Version of the new recipe"));
    start->setAccessibleName(tr("Start from"));
    std::optional<RecipeFile> original;
    if (updateChecksums->isEnabled()) {
        original = m_workspace.selection()->file();
        start->addItem(tr("A copy of %1").arg(original->title()));
        name->setText(m_workspace.selectedRecipe().value_or(Recipe()).name);
    }
    start->addItems(Author(m_workspace.repositories().snapshot(), {}).builders());
    start->setCurrentIndex(original ? 0 : start->findText("ConfigureMake"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Preview"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(dialog);
    form->addRow(tr("Name"), name);
    form->addRow(tr("Version"), version);
    form->addRow(tr("Start from"), start);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        const NewRecipe recipe{name->text().trimmed(), version->text().trimmed(),
                               start->currentText(),
                               start->currentIndex() == 0 ? original : std::nullopt};
        emit proposed([recipe](const Author& author, const std::stop_token&) {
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
