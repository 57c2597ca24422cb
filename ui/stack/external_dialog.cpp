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
      m_software(
          findBy(workspace.resolution().graph.nodes, &Node::id, workspace.selectedNode())->name),
      m_host(host.name()),
      m_form(new QFormLayout(this)),
      m_finding(plainLabel(tr("Looking for %1 on %2…").arg(m_software, m_host))),
      m_version(new QLineEdit),
      m_prefix(new QLineEdit),
      m_effect(quietLabel()) {
    const Selection selection{workspace.selection()->file(), workspace.stack()->file()};
    setWindowTitle(tr("Use the Host's %1").arg(m_software));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(fontMetrics().averageCharWidth() * 72);
    arrange();
    connect(this, &QDialog::accepted, this, [this, &workspace, selection] {
        if (Document* recipe = workspace.open(selection.recipe))
            workspace.setOption(recipe, externalKey,
                                HostSoftware{{}, m_version->text(), m_prefix->text()}.toValue());
    });
    m_looking.run([this, selection, make = workspace.snapshotMaker(),
                   connection = host.host()](const Background::Turn& turn) {
        const Snapshot snapshot = make();
        const Result<bool> needsPlace = externalNeedsPlace(snapshot, selection);
        if (!needsPlace)
            return turn.publish([=, this] { m_finding->setText(needsPlace.error().message); });
        turn.publish([=, this, found = findOnHost(*connection, snapshot, selection.recipe)] {
            display(found, *needsPlace);
        });
    });
}

void ExternalDialog::arrange() {
    m_finding->setAccessibleName(tr("What the host has"));
    m_version->setAccessibleName(tr("Version on the host"));
    m_prefix->setAccessibleName(tr("Prefix on the host"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_use = buttons->addButton(tr("Use It"), QDialogButtonBox::AcceptRole);
    m_use->setEnabled(false);
    m_form->addRow(m_finding);
    m_form->addRow(tr("Version"), m_version);
    m_form->addRow(tr("Prefix"), m_prefix);
    m_form->addRow(m_effect);
    m_form->addRow(buttons);
    for (QLineEdit* field : {m_version, m_prefix}) {
        m_form->setRowVisible(field, false);
        connect(field, &QLineEdit::textChanged, this, [this] {
            m_use->setEnabled(!m_version->text().isEmpty() && !m_prefix->text().isEmpty());
        });
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ExternalDialog::display(const Result<QList<HostSoftware>>& found, bool needsPlace) {
    const QList<HostSoftware> copies = found.value_or(QList<HostSoftware>());
    QString finding = found ? describeCopies(m_software, copies, m_host) : found.error().message;
    if (copies.isEmpty())
        finding += ' ' + tr("Go on only if you know that it is there.");
    m_finding->setText(finding);
    m_effect->setText(
        needsPlace
            ? tr("Every host then has to have this version in this place.")
            : tr("The stack then leaves %1 out, and each host uses its own.").arg(m_software));
    m_version->setText(copies.value(0).version);
    m_prefix->setText(copies.value(0).prefix);
    m_form->setRowVisible(m_version, needsPlace);
    m_form->setRowVisible(m_prefix, needsPlace);
    m_use->setEnabled(!needsPlace || !copies.isEmpty());
    m_use->setDefault(true);
    if (needsPlace)
        m_version->setFocus();
    else
        m_use->setFocus();
    adjustSize();
}

} // namespace cairn::ui
