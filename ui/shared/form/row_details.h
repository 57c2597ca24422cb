#pragma once

#include "core/model/table.h"
#include "ui/shared/form/form_field.h"

namespace cairn::ui {

class NameAdder;
class OptionField;

/// The options that only some rows of a table have, for the selected row.
class RowDetails : public FormField {
    Q_OBJECT

public:
    /// In the tab order, the details follow `before`.
    RowDetails(int labelWidth, QWidget* before);

    /// With a null row, it shows nothing.
    void display(const Table& table, const Table::Row* row);

    void finishTyping() override;
    void takeAnswer(const QString& key, const QString& refusal) override;

private:
    void rebuild(const Table::Row& row);

    const int m_labelWidth;
    QWidget* m_before;
    QString m_rowKey;
    QWidget* m_page = nullptr;
    QList<OptionField*> m_fields;
    NameAdder* m_adder;
};

} // namespace cairn::ui
