#include "ui/stack/new_stack_dialog.h"

#include "ui/shared/look.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRadioButton>

#include <ranges>

namespace cairn::ui {

NewStackDialog::NewStackDialog(Workspace& workspace, std::optional<RecipeFile> first,
                               QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_first(std::move(first)),
      m_name(new QLineEdit("production")),
      m_place(quietLabel()) {
    setWindowTitle(tr("New Stack"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(fontMetrics().averageCharWidth() * 64);
    m_name->setAccessibleName(tr("Name of the stack"));
    m_name->selectAll();
    m_place->setAccessibleName(tr("Place of the stack"));
    auto* kinds = new QHBoxLayout;
    const Snapshot& snapshot = workspace.repositories().snapshot();
    const auto ecosystems = snapshot.ecosystems().all();
    for (const Ecosystem* ecosystem : ecosystems | std::views::reverse) {
        auto* kind = new QRadioButton(ecosystem->title, this);
        connect(kind, &QRadioButton::toggled, this, [=, this](bool on) {
            m_ecosystem = on ? ecosystem : m_ecosystem;
            showPlace();
        });
        kind->setEnabled(!m_first || ecosystem == &snapshot.ecosystemOf(*m_first));
        kind->setChecked(!m_ecosystem && kind->isEnabled());
        kinds->addWidget(kind);
    }
    kinds->addStretch();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(this);
    form->addRow(tr("Name"), m_name);
    form->addRow(tr("Recipes"), kinds);
    form->addRow(m_place);
    form->addRow(buttons);
    m_name->setFocus();
    connect(m_name, &QLineEdit::textChanged, this, &NewStackDialog::showPlace);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void NewStackDialog::showPlace() {
    if (const Repositories::Entry* site = m_workspace.repositories().site())
        m_place->setText(
            tr("It becomes stacks/%1 in the repository %2.")
                .arg(m_ecosystem->stacks->pathFor(m_name->text().trimmed()), site->settings.name));
}

void NewStackDialog::accept() {
    const Result<> created = m_workspace.createStack(m_name->text().trimmed(), *m_ecosystem);
    if (!created)
        return m_place->setText(created.error().message);
    if (m_first)
        m_workspace.addToStack(*m_first);
    QDialog::accept();
}

} // namespace cairn::ui
