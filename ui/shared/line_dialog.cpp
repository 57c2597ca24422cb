#include "ui/shared/line_dialog.h"

#include "ui/shared/look.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

namespace cairn::ui {

LineDialog::LineDialog(const QString& title, const QString& sentence, QWidget* parent)
    : QDialog(parent), line(new QLineEdit), buttons(new QDialogButtonBox) {
    constexpr int lineLength = 70;
    setWindowTitle(QString(title).remove(u'…'));
    line->setAccessibleName(windowTitle());
    line->setMinimumWidth(fontMetrics().averageCharWidth() * lineLength);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(sentence));
    layout->addWidget(line);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QString LineDialog::ask(const QString& acceptText) {
    buttons->addButton(acceptText, QDialogButtonBox::AcceptRole);
    buttons->addButton(QDialogButtonBox::Cancel);
    return exec() == Accepted ? line->text().trimmed() : QString();
}

} // namespace cairn::ui
