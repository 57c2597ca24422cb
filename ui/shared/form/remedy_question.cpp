#include "ui/shared/form/remedy_question.h"

#include "core/base/lists.h"

#include <QInputDialog>

namespace cairn::ui {

void askFor(const Remedy& remedy, QWidget* asker, const std::function<void(const QString&)>& take) {
    if (remedy.answers.isEmpty())
        return take(remedy.value);
    using Answer = std::pair<QString, QString>;
    auto* dialog = new QInputDialog(asker->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QString(remedy.title).remove(u'…'));
    dialog->setLabelText(remedy.question);
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(mapped(remedy.answers, &Answer::first));
    dialog->setTextValue(remedy.answers.first().first);
    QObject::connect(dialog, &QInputDialog::textValueSelected, asker, [=](const QString& label) {
        take(findBy(remedy.answers, &Answer::first, label)->second);
    });
    dialog->open();
}

} // namespace cairn::ui
