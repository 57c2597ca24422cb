#include "ui/version_table.h"

#include "core/base/lists.h"
#include "ui/shared/arrange.h"
#include "ui/shared/table_model.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace cairn::ui {
namespace {

TableModel::Row rowOfVersion(const VersionChange& change) {
    const QList<std::pair<Mark, QString>> states{
        {Mark::Done, VersionTable::tr("existing")},
        {Mark::Warning, VersionTable::tr("derived, never built")},
        {Mark::Idle, VersionTable::tr("left out")}};
    const auto& [mark, state] = states[std::to_underlying(change.recipe)];
    return {.key = change.software + '/' + change.from,
            .cells = {change.software, change.from, change.to, state},
            .tip = change.isEntry ? VersionTable::tr("An entry") : VersionTable::tr("A dependency"),
            .cellMarks = {{3, mark}},
            .isHeading = change.isEntry};
}

} // namespace

VersionTable::VersionTable()
    : m_model(new TableModel({tr("Software"), tr("From"), tr("To"), tr("Recipe")}, this)),
      m_table(plainTable(tr("Versions that change"))),
      m_name(clippedLabel()),
      m_version(new QComboBox),
      m_leftOut(new QCheckBox(tr("Leave out"))) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->horizontalHeader()->setStretchLastSection(false);
    m_version->setAccessibleName(tr("Version to move to"));
    m_version->setEditable(true);
    m_version->setInsertPolicy(QComboBox::NoInsert);
    m_version->setCompleter(nullptr);
    m_version->setMinimumContentsLength(12);
    m_leftOut->setToolTip(tr("The entry stays on its present toolchain."));
    fill(this, {m_table, bar({m_name, m_version, m_leftOut}, m_name)}, m_table);

    const auto choose = [this] {
        const QString version = m_version->currentText().trimmed();
        if (const auto change = selected())
            emit versionChosen(change->key, version);
    };
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &VersionTable::showSelected);
    connect(m_version, &QComboBox::activated, this, choose);
    connect(m_version->lineEdit(), &QLineEdit::returnPressed, this, choose);
    connect(m_leftOut, &QCheckBox::clicked, this, [this](bool isLeftOut) {
        if (const auto change = selected())
            emit leftOutChanged(change->key, isLeftOut);
    });
    display({});
}

void VersionTable::display(const QList<VersionChange>& versions, bool mayLeaveOut) {
    const QString current = m_model->keyOf(m_table->currentIndex());
    m_versions = versions;
    m_mayLeaveOut = mayLeaveOut;
    m_model->setRows(mapped(versions, rowOfVersion));
    for (int column = 1; column < m_model->columnCount(); ++column)
        m_table->resizeColumnToContents(column);
    const QModelIndex same = m_model->indexOf(current);
    m_table->setCurrentIndex(same.isValid() ? same : m_model->index(0, 0));
    showSelected();
    setVisible(!versions.isEmpty());
}

std::optional<VersionChange> VersionTable::selected() const {
    const QModelIndex index = m_table->currentIndex();
    return index.isValid() ? std::optional(m_versions.value(index.row())) : std::nullopt;
}

void VersionTable::showSelected() {
    const VersionChange change = selected().value_or(VersionChange());
    const bool isLeftOut = change.recipe == VersionChange::Recipe::LeftOut;
    m_name->setText(change.software + ' ' + change.from);
    m_version->clear();
    m_version->addItems(change.choices);
    m_version->setCurrentIndex(m_version->findText(change.to));
    m_version->setEditText(change.to);
    m_version->setEnabled(!change.key.isEmpty() && !change.choices.isEmpty() && !isLeftOut);
    m_leftOut->setVisible(m_mayLeaveOut && change.isEntry);
    m_leftOut->setChecked(isLeftOut);
}

} // namespace cairn::ui
