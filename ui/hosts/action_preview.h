#pragma once

#include "core/workspace/state/background.h"
#include "ui/shared/table_model.h"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QPushButton;

namespace cairn::ui {

/// A table of what the host has answered, some options that ask it again, and a button that acts
/// on the answer. It deletes itself when it closes.
class ActionPreview : public QDialog {
    Q_OBJECT

protected:
    ActionPreview(const QString& title, const QStringList& headings, const QString& action,
                  QWidget* parent);

    /// Asks the host, in `m_asking`, and then calls showAnswer().
    virtual void ask() = 0;

    /// Toggling the option calls ask().
    QCheckBox* addOption(const QString& text);

    /// Shows a message in the place of the table, and disables the button.
    void showMessage(const QString& message);
    void showAnswer(QList<TableModel::Row> rows, const QString& summary, bool canAct);

    Background m_asking{this};

private:
    TableModel* m_model;
    QLabel* m_summary;
    QBoxLayout* m_options;
    QPushButton* m_act;
};

} // namespace cairn::ui
