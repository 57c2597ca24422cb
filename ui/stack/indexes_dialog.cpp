#include "ui/stack/indexes_dialog.h"

#include "core/workspace/state/repositories.h"
#include "ui/shared/look.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace cairn::ui {

IndexesDialog::IndexesDialog(Repositories& repositories, QWidget* parent)
    : QDialog(parent),
      m_repositories(repositories),
      m_pypi(new QLineEdit(repositories.configuration().indexes().value("pypi"))),
      m_cran(new QLineEdit(repositories.configuration().indexes().value("cran"))),
      m_fault(plainLabel()) {
    setWindowTitle(tr("Package Indexes"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(fontMetrics().averageCharWidth() * 80);
    m_pypi->setAccessibleName(tr("Base URL of PyPI"));
    m_cran->setAccessibleName(tr("Base URL of CRAN"));
    m_fault->setAccessibleName(tr("Why the URLs were not saved"));
    for (QLineEdit* field : {m_pypi, m_cran})
        field->setPlaceholderText(tr("The server that the recipe downloads from"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(this);
    form->addRow(quietLabel(tr("If your site has a mirror, give its base URL. Cairn reads simple/ "
                               "below that of PyPI, and src/contrib/ below that of CRAN.")));
    form->addRow(tr("PyPI"), m_pypi);
    form->addRow(tr("CRAN"), m_cran);
    form->addRow(m_fault);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &IndexesDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void IndexesDialog::save() {
    const Result<> saved = m_repositories.configure([this](const Configuration& before) {
        return before.withIndex("pypi", m_pypi->text().trimmed())
            .and_then([this](const Configuration& halfway) {
                return halfway.withIndex("cran", m_cran->text().trimmed());
            });
    });
    if (saved)
        accept();
    else
        m_fault->setText(saved.error().message);
}

} // namespace cairn::ui
