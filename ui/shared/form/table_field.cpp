#include "ui/shared/form/table_field.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/cell_delegate.h"
#include "ui/shared/form/cell_model.h"
#include "ui/shared/form/row_details.h"
#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {
namespace {

/// A table with more rows scrolls, and has a filter.
constexpr int rowsInView = 8;

} // namespace

TableField::TableField(const OptionGroup& group, int labelWidth)
    : m_title(group.title),
      m_cells(new CellModel(group.table, this)),
      m_filtered(new QSortFilterProxyModel(this)),
      m_delegate(new CellDelegate(this)),
      m_filter(new QLineEdit),
      m_view(plainTable(group.title)),
      m_note(clippedLabel()),
      m_jump(iconButton("go-jump", tr("%1: go to the selected row's line").arg(group.title))),
      m_remove(iconButton("list-remove", tr("%1: remove the selected row").arg(group.title))),
      m_foot(new QWidget),
      m_refusal(plainLabel()),
      m_details(new RowDetails(labelWidth, m_remove)) {
    m_filtered->setSourceModel(m_cells);
    m_filtered->setFilterKeyColumn(-1);
    m_filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filtered->setDynamicSortFilter(false); // A row must not vanish while it is being edited.
    setUpView();
    arrange();
    forward(m_details);

    connect(m_cells, &CellModel::changeWanted, this, &FormField::changeWanted);
    connect(m_cells, &CellModel::typingPaused, this, &FormField::typingPaused);
    connect(m_delegate, &CellDelegate::typingChanged, this, &FormField::typingChanged);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filtered->setFilterFixedString(text.trimmed());
        showCurrentRow();
    });
    connect(m_cells, &CellModel::rowsInserted, this,
            [this](const QModelIndex&, int first) { select(first); });
    connect(m_jump, &QToolButton::clicked, this, [this] { emit placeChosen(location()); });
    connect(m_remove, &QToolButton::clicked, this, &TableField::removeCurrentRow);
    fitRows();
    showCurrentRow();
}

void TableField::setUpView() {
    m_view->setObjectName(m_title + " table"); // By this name it gets the focus back.
    m_view->setModel(m_filtered);
    m_view->setItemDelegate(m_delegate);
    m_view->setFrameShape(QFrame::StyledPanel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                            QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->installEventFilter(this);
    m_filter->installEventFilter(this);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        showCurrentRow();
        if (m_view->hasFocus())
            emit rowEntered(location());
    });
}

void TableField::arrange() {
    m_filter->setAccessibleName(tr("%1: filter").arg(m_title));
    m_filter->setClearButtonEnabled(true);
    m_refusal->setAccessibleName(tr("%1: why the value was not written").arg(m_title));
    m_refusal->hide();
    auto* foot = new QHBoxLayout(m_foot);
    foot->setContentsMargins({});
    foot->setSpacing(0);
    foot->addWidget(m_note, 1);
    foot->addWidget(m_jump);
    foot->addWidget(m_remove);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(2);
    for (QWidget* part : QList<QWidget*>{m_filter, m_view, m_foot, m_refusal, m_details})
        rows->addWidget(part);
}

bool TableField::fits(const OptionGroup& group) const {
    return std::ranges::equal(m_cells->table().columns, group.table->columns, {},
                              &Table::Column::key, &Table::Column::key);
}

void TableField::display(const std::shared_ptr<const Table>& table) {
    const int before = m_cells->rowCount();
    m_cells->display(table);
    if (before != m_cells->rowCount()) {
        showRefusal(m_refusal, {});
        fitRows();
        fitColumns();
    }
    showCurrentRow();
}

void TableField::fitRows() {
    const int count = m_cells->rowCount();
    m_view->setFixedHeight(
        (std::min(count, rowsInView) * m_view->verticalHeader()->defaultSectionSize()) +
        m_view->horizontalHeader()->sizeHint().height() + (2 * m_view->frameWidth()));
    m_filter->setPlaceholderText(tr("Filter %1").arg(counted(count, "row")));
    m_filter->setHidden(count <= rowsInView && m_filter->text().isEmpty());
    m_view->setHidden(count == 0);
    m_foot->setHidden(count == 0);
}

/// The narrow columns get what their text needs, and the wide columns share the rest.
void TableField::fitColumns() {
    const QAbstractItemView* items = m_view;
    QList<std::pair<int, int>> wishes;
    for (int column = 0; column < m_cells->columnCount(); ++column)
        wishes.append({std::max(items->sizeHintForColumn(column) + largeGap,
                                m_view->horizontalHeader()->sectionSizeHint(column)),
                       column});
    std::ranges::sort(wishes);
    int room = m_view->viewport()->width();
    int columnsLeft = wishes.size();
    for (const auto& [wish, column] : std::as_const(wishes)) {
        const int share = std::min(wish, room / columnsLeft--);
        m_view->setColumnWidth(column, share);
        room -= share;
    }
}

const Table::Row* TableField::currentRow() const {
    const QModelIndex cell = m_filtered->mapToSource(m_view->currentIndex());
    return cell.isValid() ? &m_cells->table().rows[cell.row()] : nullptr;
}

Location TableField::location() const {
    return currentRow() ? currentRow()->location : Location();
}

void TableField::showCurrentRow() {
    const Table::Row* row = currentRow();
    const QString note = m_view->currentIndex().data(Qt::AccessibleDescriptionRole).toString();
    m_note->setText(m_refusal->isHidden() ? note.section('\n', 0, 0) : QString());
    m_jump->setEnabled(row && row->location.line > 0);
    m_remove->setEnabled(row && row->removable);
    m_details->display(m_cells->table(), row);
}

void TableField::select(int row) {
    const QModelIndex cell = m_cells->index(row, std::max(0, m_view->currentIndex().column()));
    if (!m_filtered->mapFromSource(cell).isValid())
        m_filter->clear();
    m_view->setCurrentIndex(m_filtered->mapFromSource(cell));
    m_view->scrollTo(m_view->currentIndex());
}

bool TableField::markRowAt(const Location& place) {
    if (isAncestorOf(window()->focusWidget()))
        return false; // The user is choosing the row.
    const QList<Table::Row>& rows = m_cells->table().rows;
    auto found = std::ranges::find_if(
        rows, [&](const Table::Row& row) { return holdsPlace(row.location, place); });
    if (found == rows.end())
        found = std::ranges::find_if(
            rows, [&](const Table::Row& row) { return startsOnLineOf(row.location, place); });
    if (found == rows.end())
        return false;
    select(found - rows.begin());
    return true;
}

void TableField::removeCurrentRow() {
    m_view->setFocus();
    if (currentRow())
        m_cells->askToRemove(m_filtered->mapToSource(m_view->currentIndex()).row());
}

void TableField::finishTyping() {
    m_delegate->finishTyping();
    m_details->finishTyping();
}

void TableField::takeAnswer(const QString& key, const QString& refusal) {
    m_details->takeAnswer(key, refusal);
    if (m_cells->takeAnswer(key, refusal)) {
        showRefusal(m_refusal, refusal);
        showCurrentRow();
    }
}

bool TableField::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_view && event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &TableField::fitColumns, Qt::QueuedConnection);
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isOnCell = watched == m_view && m_view->hasFocus();
    if (watched == m_filter && (isEnter || key == Qt::Key_Down)) {
        m_view->setFocus();
        m_view->setCurrentIndex(m_filtered->index(0, 0));
        emit rowEntered(location());
    } else if (isOnCell && key == Qt::Key_Delete) {
        removeCurrentRow();
    } else if (isOnCell && isEnter && m_view->currentIndex().flags() & Qt::ItemIsEditable) {
        m_view->edit(m_view->currentIndex());
    } else {
        return false;
    }
    return true;
}

} // namespace cairn::ui
