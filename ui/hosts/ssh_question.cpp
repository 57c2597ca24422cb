#include "ui/hosts/ssh_question.h"

#include "ui/shared/look.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace cairn::ui {

std::optional<QString> askForSsh(const QString& host, const QString& question) {
    const bool yesOrNo =
        question.contains(u"(yes/no") || qgetenv("SSH_ASKPASS_PROMPT") == "confirm";
    QDialog dialog;
    dialog.setWindowTitle(QDialog::tr("Connecting to %1").arg(host));
    dialog.setMinimumWidth(480);
    auto* secret = new QLineEdit;
    secret->setEchoMode(question.startsWith(u"Username") ? QLineEdit::Normal : QLineEdit::Password);
    secret->setAccessibleName(question);
    auto* buttons = new QDialogButtonBox(yesOrNo ? QDialogButtonBox::Yes | QDialogButtonBox::No
                                                 : QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plainLabel(question.trimmed()));
    layout->addWidget(secret);
    layout->addWidget(buttons);
    if (qgetenv("SSH_ASKPASS_PROMPT") == "none") { // A security key waits for a touch.
        secret->hide();
        buttons->hide();
    }
    if (yesOrNo) {
        secret->hide();
        buttons->button(QDialogButtonBox::No)->setDefault(true);
        buttons->button(QDialogButtonBox::No)->setFocus();
    }
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return yesOrNo ? "yes" : secret->text();
}

} // namespace cairn::ui
