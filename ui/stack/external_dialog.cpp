#include "ui/stack/external_dialog.h"

#include "ui/shared/look.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace cairn::ui {

ExternalDialog::ExternalDialog(Workspace& workspace, const ChosenHost& host, QWidget* parent)
    : QDialog(parent),
      m_finding(plainLabel(tr("Looking on %1…").arg(host.name()))),
      m_version(new QLineEdit),
      m_prefix(new QLineEdit) {
    const RecipeFile file = workspace.selection()->file();
    setWindowTitle(tr("Use the Host's %1").arg(workspace.selectedRecipe().value_or(Recipe()).name));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(fontMetrics().averageCharWidth() * 64);
    m_finding->setAccessibleName(tr("What the host has"));
    m_version->setAccessibleName(tr("Version on the host"));
    m_prefix->setAccessibleName(tr("Prefix on the host"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* use = buttons->addButton(tr("Use It"), QDialogButtonBox::AcceptRole);
    // EasyBuild only leaves the software out, so it needs no version and no prefix.
    const bool needsPlace = file.name() == u"package.py";
    use->setEnabled(!needsPlace);
    auto* form = new QFormLayout(this);
    form->addRow(m_finding);
    form->addRow(tr("Version"), m_version);
    form->addRow(tr("Prefix"), m_prefix);
    form->setRowVisible(m_version, needsPlace);
    form->setRowVisible(m_prefix, needsPlace);
    form->addRow(quietLabel(tr("The stack then takes it from the system, on every host.")));
    form->addRow(buttons);

    for (const QLineEdit* field : {m_version, m_prefix})
        connect(field, &QLineEdit::textChanged, use, [=, this] {
            use->setEnabled(!m_version->text().isEmpty() && !m_prefix->text().isEmpty());
        });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this, &workspace, file] {
        if (Document* recipe = workspace.open(file))
            workspace.setOption(recipe, externalKey,
                                HostSoftware{{}, m_version->text(), m_prefix->text()}.toValue());
    });
    m_looking.run([this, file, make = workspace.snapshotMaker(), connection = host.host(),
                   name = host.name()](const Background::Turn& turn) {
        turn.publish(
            [this, name, found = findOnHost(*connection, make(), file)] { display(found, name); });
    });
}

void ExternalDialog::display(const Result<QList<HostSoftware>>& found, const QString& host) {
    if (!found)
        return m_finding->setText(found.error().message);
    if (found->isEmpty())
        return m_finding->setText(
            tr("Cairn does not find it on %1. Go on only if you know that it is there.").arg(host));
    m_finding->setText(
        tr("%1 has %2.").arg(host, mapped(*found, &HostSoftware::toValue).join(", and ")));
    m_version->setText(found->first().version);
    m_prefix->setText(found->first().prefix);
}

} // namespace cairn::ui
