#pragma once

#include "core/model/option.h"
#include "ui/shared/form/form_field.h"

class QAbstractItemModel;

namespace cairn::ui {

class NameAdder;
class NoteList;
class OptionField;
class TableField;

/// One group of a form: its heading, its fields, its table, its notes and the line that adds to it.
class FormSection : public FormField {
    Q_OBJECT

public:
    struct Style {
        int labelWidth;
        bool hasHeading;
    };

    /// `recipes` has the names to offer if the group adds recipes.
    FormSection(const OptionGroup& group, Style style, QAbstractItemModel* recipes);

    /// True if this section can show the group without being made anew.
    bool fits(const OptionGroup& group, Style style) const;
    void display(const OptionGroup& group);

    const QList<OptionField*>& fields() const { return m_fields; }
    TableField* table() const { return m_table; } ///< Null if the group has no table.

    void finishTyping() override;
    void takeAnswer(const QString& key, const QString& refusal) override;

signals:
    void nameAdded(const QString& name);

private:
    void makeAdder(const OptionGroup& group, QAbstractItemModel* recipes);

    const QString m_title;
    const QString m_keyPrefix;
    const Style m_style;
    QList<OptionField*> m_fields;
    TableField* m_table = nullptr;
    NoteList* m_notes;
    NameAdder* m_adder = nullptr;
};

} // namespace cairn::ui
