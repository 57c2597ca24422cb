#include "ui/hosts/host_dialog.h"

#include "ui/look.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QToolButton>

namespace cairn::ui {

HostDialog::HostDialog(Repositories& repositories, QWidget* parent)
    : QDialog(parent),
      m_repositories(repositories),
      m_prefix(new QLineEdit),
      m_buildFolder(new QLineEdit),
      m_sources(new QPlainTextEdit),
      m_cores(new QSpinBox),
      m_atOnce(new QSpinBox),
      m_trouble(plainLabel()) {
    setWindowTitle(tr("This Machine"));
    setAttribute(Qt::WA_DeleteOnClose);
    const HostSettings& host = repositories.configuration().localHost();
    m_prefix->setText(host.prefix);
    m_prefix->setAccessibleName(tr("Install prefix"));
    m_buildFolder->setText(host.buildFolder);
    m_buildFolder->setAccessibleName(tr("Build folder"));
    m_buildFolder->setPlaceholderText(tr("build, below the prefix"));
    m_sources->setPlainText(host.sourceFolders.join('\n'));
    m_sources->setAccessibleName(tr("Source folders"));
    m_sources->setPlaceholderText(tr("One on each line. They are searched before any download."));
    m_sources->setTabChangesFocus(true);
    m_cores->setRange(0, 4096);
    m_cores->setSpecialValueText(tr("All"));
    m_cores->setValue(host.cores);
    m_atOnce->setRange(1, 1024);
    m_atOnce->setValue(host.packagesAtOnce);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(tr("Install prefix"),
                 withBrowseButton(m_prefix, [this](const QString& f) { m_prefix->setText(f); }));
    form->addRow(tr("Build folder"), withBrowseButton(m_buildFolder, [this](const QString& f) {
                     m_buildFolder->setText(f);
                 }));
    form->addRow(tr("Source folders"), withBrowseButton(m_sources, [this](const QString& f) {
                     m_sources->appendPlainText(f);
                 }));
    form->addRow(tr("Cores for a package"), m_cores);
    form->addRow(tr("Packages at once"), m_atOnce);
    form->addRow(m_trouble);
    form->addRow(buttons);
    resize(560, 280);
}

QLayout* HostDialog::withBrowseButton(QWidget* field,
                                      const std::function<void(const QString&)>& take) {
    QToolButton* button = iconButton("document-open", tr("Choose a folder"));
    connect(button, &QToolButton::clicked, this, [=, this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, field->accessibleName());
            !folder.isEmpty())
            take(folder);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(field);
    row->addWidget(button, 0, Qt::AlignTop);
    return row;
}

void HostDialog::accept() {
    HostSettings host{m_prefix->text().trimmed(),
                      m_buildFolder->text().trimmed(),
                      {},
                      m_cores->value(),
                      m_atOnce->value()};
    for (const QString& line : m_sources->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty())
            host.sourceFolders.append(line.trimmed());
    }
    if (const auto saved =
            m_repositories.configure(m_repositories.configuration().withLocalHost(host)))
        QDialog::accept();
    else
        m_trouble->setText(toText(saved.error()));
}

} // namespace cairn::ui
