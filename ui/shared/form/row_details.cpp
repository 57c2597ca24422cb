#include "ui/shared/form/row_details.h"

#include "core/base/lists.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/name_adder.h"
#include "ui/shared/form/option_field.h"

#include <QBoxLayout>

#include <ranges>

namespace cairn::ui {

RowDetails::RowDetails(int labelWidth, QWidget* before)
    : m_labelWidth(labelWidth), m_before(before), m_adder(new NameAdder) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(largeGap, 0, 0, smallGap);
    rows->setSpacing(smallGap);
    rows->addWidget(m_adder);
    m_adder->setAccessibleName(tr("Add an option to the selected row"));
    connect(m_adder, &NameAdder::nameChosen, this, [this](const QString& name) {
        const QString key = m_rowKey + '.' + name;
        if (auto* control = findChild<QWidget*>(key))
            control->setFocus();
        else
            emit changeWanted(key, "auto");
    });
    hide();
}

void RowDetails::display(const Table& table, const Table::Row* row) {
    const Table::Row shown = row ? *row : Table::Row();
    if (std::ranges::equal(m_fields, shown.details, std::mem_fn(&OptionField::fits))) {
        for (const auto& [field, option] : std::views::zip(m_fields, shown.details))
            field->display(option);
    } else {
        rebuild(shown);
    }
    m_rowKey = shown.key;
    QStringList names = filtered(table.addableDetails.keys(), [&](const QString& name) {
        return !findBy(shown.details, &Option::key, QString(m_rowKey + '.' + name));
    });
    names.sort();
    m_adder->offer(names, table.addableDetails);
    m_adder->setPlaceholderText(tr("Add an option to %1").arg(shown.cells.value(0).value));
    m_adder->setHidden(names.isEmpty());
    setHidden(!row || (names.isEmpty() && m_fields.isEmpty()));
}

void RowDetails::rebuild(const Table::Row& row) {
    finishTyping();
    const QWidget* focused = window()->focusWidget();
    const bool hadFocus = m_page && m_page->isAncestorOf(focused);
    const QString focusName = hadFocus ? focused->objectName() : QString();
    if (hadFocus)
        m_adder->setFocus();
    delete m_page;
    m_fields.clear();

    m_page = new QWidget;
    auto* rows = new QVBoxLayout(m_page);
    rows->setContentsMargins({});
    rows->setSpacing(smallGap);
    for (const Option& option : row.details) {
        rows->addWidget(m_fields.emplace_back(new OptionField(option, m_labelWidth)));
        forward(m_fields.last());
    }
    const QList<QWidget*> stops = tabStopsOf(m_page);
    qobject_cast<QBoxLayout*>(layout())->insertWidget(0, m_page);
    m_page->show();
    chainTabStops(QList{m_before} + stops + QList<QWidget*>{m_adder});
    if (auto* again = focusName.isEmpty() ? nullptr : m_page->findChild<QWidget*>(focusName))
        again->setFocus();
}

void RowDetails::finishTyping() {
    for (OptionField* field : std::as_const(m_fields))
        field->finishTyping();
}

void RowDetails::takeAnswer(const QString& key, const QString& refusal) {
    for (OptionField* field : std::as_const(m_fields))
        field->takeAnswer(key, refusal);
}

} // namespace cairn::ui
