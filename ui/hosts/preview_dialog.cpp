#include "ui/hosts/preview_dialog.h"

#include <QMessageBox>
#include <QPushButton>

namespace cairn::ui {

bool confirmPreview(QWidget* parent, const QString& button, const QString& question,
                    const QStringList& lines) {
    constexpr qsizetype mostListed = 20;
    const bool isCut = lines.size() > mostListed;
    const QString listed = lines.mid(0, mostListed).join('\n') + (isCut ? "\n…" : "");
    QMessageBox box(QMessageBox::Question, QString(button).remove('&'), question + "\n\n" + listed,
                    QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    if (isCut)
        box.setDetailedText(lines.join('\n'));
    const QPushButton* accept = box.addButton(button, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == accept;
}

} // namespace cairn::ui
