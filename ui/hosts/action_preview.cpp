#include "ui/hosts/action_preview.h"

#include "ui/shared/arrange.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace cairn::ui {

ActionPreview::ActionPreview(const QString& title, const QStringList& headings,
                             const QString& action, QWidget* parent)
    : QDialog(parent),
      m_model(new TableModel(headings, this)),
      m_summary(plainLabel()),
      m_options(new QVBoxLayout) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    QTableView* table = plainTable(tr("Preview"));
    table->setModel(m_model);
    table->setFrameShape(QFrame::StyledPanel);
    table->horizontalHeader()->setStretchLastSection(true);
    m_summary->setAccessibleName(tr("Summary"));
    m_options->setSpacing(smallGap);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_act = buttons->addButton(action, QDialogButtonBox::AcceptRole);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(gap);
    layout->addWidget(heading(title));
    layout->addLayout(m_options);
    layout->addWidget(table, 1);
    layout->addWidget(m_summary);
    layout->addWidget(buttons);
    resize(fontMetrics().averageCharWidth() * 125, fontMetrics().height() * 30);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QCheckBox* ActionPreview::addOption(const QString& text) {
    auto* option = new QCheckBox(text);
    m_options->addWidget(option);
    connect(option, &QCheckBox::toggled, this, [this] { ask(); });
    return option;
}

void ActionPreview::showMessage(const QString& message) {
    showAnswer({}, message, false);
}

void ActionPreview::showAnswer(QList<TableModel::Row> rows, const QString& summary, bool canAct) {
    constexpr qsizetype longestSummary = 700; // A refusal may name thousands of dependents.
    m_model->setRows(std::move(rows));
    m_summary->setText(summary.size() > longestSummary ? summary.left(longestSummary) + "…"
                                                       : summary);
    m_act->setEnabled(canAct);
}

} // namespace cairn::ui
