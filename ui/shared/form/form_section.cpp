#include "ui/shared/form/form_section.h"

#include "ui/shared/arrange.h"
#include "ui/shared/form/name_adder.h"
#include "ui/shared/form/note_list.h"
#include "ui/shared/form/option_field.h"
#include "ui/shared/form/table_field.h"
#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>

#include <ranges>

namespace cairn::ui {

FormSection::FormSection(const OptionGroup& group, Style style, QAbstractItemModel* recipes)
    : m_title(group.title), m_keyPrefix(group.keyPrefix), m_style(style), m_notes(new NoteList) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, style.hasHeading ? gap : 0, 0, 0);
    rows->setSpacing(smallGap);
    if (style.hasHeading)
        rows->addWidget(heading(group.title));
    for (const Option& option : group.options) {
        rows->addWidget(m_fields.emplace_back(new OptionField(option, style.labelWidth)));
        forward(m_fields.last());
    }
    if (group.table) {
        m_table = new TableField(group, style.labelWidth);
        rows->addWidget(m_table);
        forward(m_table);
    }
    rows->addWidget(m_notes);
    m_notes->display(group.notes);
    connect(m_notes, &NoteList::placeChosen, this, &FormField::placeChosen);
    if (!group.keyPrefix.isEmpty())
        makeAdder(group, recipes);
}

void FormSection::makeAdder(const OptionGroup& group, QAbstractItemModel* recipes) {
    m_adder = new NameAdder(group.addsRecipes ? recipes : nullptr);
    m_adder->setObjectName(group.keyPrefix);
    m_adder->setPlaceholderText(group.addHint.isEmpty() ? tr("Add by name") : group.addHint);
    m_adder->setAccessibleName(tr("%1: add by name").arg(group.title));
    m_adder->offer(group.addable, group.addableHelp);
    layout()->addWidget(m_adder);
    connect(m_adder, &NameAdder::nameChosen, this, [this](const QString& name) {
        // Adding a name that has a line of text already would write "auto" into that line.
        auto* existing = findChild<QWidget*>(m_keyPrefix + name);
        if (qobject_cast<QLineEdit*>(existing) || qobject_cast<QPlainTextEdit*>(existing))
            return existing->setFocus();
        emit nameAdded(name);
        emit changeWanted(m_keyPrefix + name, "auto");
    });
}

/// A table keeps its filter and its selection even if the labels of the form have grown.
bool FormSection::fits(const OptionGroup& group, Style style) const {
    const bool partsFit = m_table ? group.table && m_table->fits(group)
                                  : !group.table && m_style.labelWidth == style.labelWidth;
    return partsFit && m_title == group.title && m_keyPrefix == group.keyPrefix &&
           m_style.hasHeading == style.hasHeading &&
           std::ranges::equal(m_fields, group.options, std::mem_fn(&OptionField::fits));
}

void FormSection::display(const OptionGroup& group) {
    for (const auto& [field, option] : std::views::zip(m_fields, group.options))
        field->display(option);
    if (m_table)
        m_table->display(group.table);
    m_notes->display(group.notes);
    if (m_adder)
        m_adder->offer(group.addable, group.addableHelp);
}

void FormSection::finishTyping() {
    for (OptionField* field : std::as_const(m_fields))
        field->finishTyping();
    if (m_table)
        m_table->finishTyping();
}

void FormSection::takeAnswer(const QString& key, const QString& refusal) {
    for (OptionField* field : std::as_const(m_fields))
        field->takeAnswer(key, refusal);
    if (m_table)
        m_table->takeAnswer(key, refusal);
}

} // namespace cairn::ui
