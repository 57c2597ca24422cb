#include "ui/shared/setting_sources.h"

#include "core/base/text.h"
#include "core/workspace/queries/includes.h"
#include "ui/shared/arrange.h"
#include "ui/shared/table_model.h"

#include <QCheckBox>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

#include <ranges>

namespace cairn::ui {

SettingSources::SettingSources(Workspace& workspace)
    : m_workspace(workspace),
      m_button(new QPushButton(tr("Where Settings Come From…"))),
      m_dialog(new QDialog(this)),
      m_filter(new QLineEdit),
      m_withDefaults(new QCheckBox(tr("Show defaults"))),
      m_model(new TableModel({tr("Setting"), tr("Value"), tr("From"), tr("Cairn")}, this)) {
    QWidget* row = bar({m_button, nullptr});
    fill(this, {row}, row);
    m_button->hide();
    makeDialog();
    connect(m_button, &QPushButton::clicked, m_dialog, &QDialog::open);
    connect(&workspace, &Workspace::analysed, this, &SettingSources::refresh);
}

void SettingSources::makeDialog() {
    constexpr int columns = 130;
    constexpr int lines = 30;
    constexpr int keyColumns = 42;
    const int letter = fontMetrics().averageCharWidth();
    m_dialog->setWindowTitle(tr("Where Settings Come From"));
    m_dialog->resize(letter * columns, fontMetrics().height() * lines);
    m_filter->setAccessibleName(tr("Filter the settings"));
    m_filter->setPlaceholderText(tr("Filter by setting, value or file"));
    m_filter->setClearButtonEnabled(true);
    QTableView* table = plainTable(tr("Effective settings"));
    table->setModel(m_model);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Interactive);
    table->horizontalHeader()->setSectionResizeMode(3, QHeaderView::ResizeToContents);
    table->setColumnWidth(0, letter * keyColumns);
    auto* close = new QPushButton(tr("Close"));
    close->setAutoDefault(false);
    QLabel* hint = quietLabel(tr("Double-click a setting to open its line."));
    fill(m_dialog, {bar({m_filter, m_withDefaults}, m_filter), table, bar({hint, close}, hint)},
         table);

    connect(close, &QPushButton::clicked, m_dialog, &QDialog::reject);
    connect(m_filter, &QLineEdit::textChanged, this, &SettingSources::showRows);
    connect(m_withDefaults, &QCheckBox::toggled, this, &SettingSources::showRows);
    connect(table, &QTableView::activated, this, [this](const QModelIndex& row) {
        const Location place = m_settings.value(m_model->keyOf(row).toInt()).location;
        if (place.file.isEmpty())
            return;
        m_dialog->accept();
        emit placeChosen(place);
    });
}

void SettingSources::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SettingSources::refresh() {
    if (!isVisible() || !m_workspace.stack())
        return m_reading.cancel();
    m_reading.run([this, snapshot = m_workspace.analysedSnapshot(),
                   stack = m_workspace.stack()->file()](const Background::Turn& turn) {
        turn.publish([this, found = configurationOf(stack, snapshot.withStop(turn.stop))] {
            m_settings = found.settings;
            m_button->setVisible(!m_settings.isEmpty());
            showRows();
        });
    });
}

void SettingSources::showRows() {
    QList<TableModel::Row> rows;
    for (const auto& [index, setting] : std::views::enumerate(std::as_const(m_settings))) {
        const Location& place = setting.location;
        const bool isDefault = place.file.isEmpty();
        const QString from =
            isDefault ? tr("default") : compose("%1:%2", place.file.section('/', -2), place.line);
        const QString key =
            setting.group.isEmpty() ? setting.key : tr("%1, in %2").arg(setting.key, setting.group);
        const QString tip = key + ": " + setting.value + '\n' + toText(place);
        if ((!isDefault || m_withDefaults->isChecked()) &&
            tip.contains(m_filter->text(), Qt::CaseInsensitive))
            rows.append({.key = QString::number(index),
                         .cells = {key, setting.value, from, setting.treatment},
                         .tip = tip.trimmed()});
    }
    m_model->setRows(rows);
}

} // namespace cairn::ui
