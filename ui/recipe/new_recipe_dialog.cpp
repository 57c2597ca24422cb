#include "ui/recipe/new_recipe_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace cairn::ui {

NewRecipeDialog::NewRecipeDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      m_snapshot(workspace.repositories().snapshot()),
      m_kind(new QComboBox),
      m_name(new QLineEdit),
      m_version(new QLineEdit),
      m_start(new QComboBox) {
    setWindowTitle(tr("New Recipe"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_kind->setAccessibleName(tr("Kind of the new recipe"));
    m_name->setAccessibleName(tr("Name of the new recipe"));
    m_version->setAccessibleName(tr("Version of the new recipe"));
    m_start->setAccessibleName(tr("Start from"));

    if (const Document* selected = workspace.selection()) {
        m_selected = selected->file();
        m_name->setText(workspace.selectedRecipe().value_or(Recipe()).name);
    }
    for (const Ecosystem* ecosystem : m_snapshot.ecosystems().all())
        m_kind->addItem(ecosystem->title);
    const RecipeFile stack = workspace.stack() ? workspace.stack()->file() : RecipeFile();
    m_kind->setCurrentText(m_snapshot.ecosystemOf(m_selected.value_or(stack)).title);
    listStarts();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Preview"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("Version"), m_version);
    form->addRow(tr("Kind"), m_kind);
    form->addRow(tr("Start from"), m_start);
    form->addRow(buttons);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &NewRecipeDialog::listStarts);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
}

void NewRecipeDialog::listStarts() {
    const Ecosystem* ecosystem = m_snapshot.ecosystems().all().at(m_kind->currentIndex());
    m_start->clear();
    if (m_selected && &m_snapshot.ecosystemOf(*m_selected) == ecosystem)
        m_start->addItem(tr("A copy of %1").arg(m_selected->title()));
    const QStringList builders = ecosystem->authoring->builders();
    for (const QString& builder : builders)
        m_start->addItem(builder, builder);
}

NewRecipe NewRecipeDialog::recipe() const {
    const QString builder = m_start->currentData().toString();
    return {m_name->text().trimmed(), m_version->text().trimmed(), builder,
            builder.isEmpty() ? m_selected : std::nullopt};
}

} // namespace cairn::ui
