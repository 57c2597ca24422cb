#include "ui/problems/problems_pane.h"

#include "core/base/lists.h"
#include "ui/placeholder.h"
#include "ui/places.h"
#include "ui/problems/restore_bar.h"
#include "ui/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QTableView>
#include <QToolButton>

namespace cairn::ui {
namespace {

enum Column { Message, Place, Fixes };

/// Rows beyond these get neither buttons nor wrapping, which cost a widget and a layout each.
constexpr int fullRows = 100;
constexpr qsizetype mostNotesInTip = 30;

} // namespace

ProblemsPane::ProblemsPane(Workspace& workspace, Builds& builds)
    : m_builds(builds),
      m_model(new TableModel({tr("Problem"), tr("Place"), tr("Fixes")}, this)),
      m_table(plainTable(tr("Problems"))),
      m_placeholder(new Placeholder(m_table)) {
    m_table->setModel(m_model);
    m_table->setWordWrap(true);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(Message, QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(Place, QHeaderView::Fixed);
    m_table->horizontalHeader()->setSectionResizeMode(Fixes, QHeaderView::Fixed);
    m_table->setColumnWidth(Place, fontMetrics().averageCharWidth() * placeWidth);
    m_table->setColumnWidth(Fixes, 0);
    m_placeholder->setMessage(tr("No problems."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto* restore = new RestoreBar(workspace);
    layout->addWidget(restore);
    layout->addWidget(m_placeholder, 1);
    setFocusProxy(m_table);
    connect(restore, &RestoreBar::failed, &workspace, &Workspace::failed);

    connect(&workspace, &Workspace::problemsChanged, this, &ProblemsPane::refresh);
    connect(&builds, &Builds::planChanged, this, &ProblemsPane::refresh);
    const auto choose = [this](const QModelIndex& row) {
        if (const Location place = m_places.value(row.row()); !place.file.isEmpty())
            emit placeChosen(place);
    };
    connect(m_table, &QTableView::clicked, this, choose);
    connect(m_table, &QTableView::activated, this, choose);
}

void ProblemsPane::refresh() {
    const Problems problems = m_builds.problems();
    const QString calm =
        m_builds.host().isConnecting() ? tr("Asking the host…") : tr("No problems.");
    m_placeholder->setMessage(problems.isEmpty() ? calm : QString());
    if (m_problems == problems)
        return;
    m_problems = problems;
    showRows();
    emit countChanged(problems.size());
}

void ProblemsPane::showRows() {
    QList<TableModel::Row> rows;
    QList<std::pair<int, const Problem*>> fixable;
    m_places.clear();
    const auto add = [&](std::optional<Mark> mark, const QString& message, const Location& place,
                         const QString& tip) {
        rows.append({{}, mark, {message, shortPlace(place, fontMetrics())}, tip});
        m_places.append(place);
    };
    for (const Problem& problem : std::as_const(m_problems)) {
        if (!problem.fixes.isEmpty() && rows.size() < fullRows)
            fixable.append({static_cast<int>(rows.size()), &problem});
        add(markOf(problem.severity), problem.message, problem.location, toText(problem));
        // A problem of the host has a note for each node, which would push others out of sight.
        if (problem.location.file.isEmpty() && problem.related.size() > 1) {
            const Note& first = problem.related.first();
            add({},
                tr("      ↳ %1 (and %2 more)").arg(first.message).arg(problem.related.size() - 1),
                first.location,
                mapped(problem.related.mid(0, mostNotesInTip), &Note::message).join('\n'));
            continue;
        }
        for (const Note& note : problem.related)
            add({}, "      ↳ " + note.message, note.location, toText(note.location));
    }
    for (int row = 0; row < std::min(fullRows, m_model->rowCount()); ++row)
        m_table->setIndexWidget(m_model->index(row, Fixes), nullptr);
    m_model->setRows(rows);

    // The column only grows while there are problems, so that the text does not jump about.
    int width = rows.isEmpty() ? 0 : m_table->columnWidth(Fixes);
    for (const auto& [row, problem] : fixable) {
        QWidget* buttons = fixButtons(*problem);
        m_table->setIndexWidget(m_model->index(row, Fixes), buttons);
        width = std::max(width, buttons->sizeHint().width());
    }
    m_table->setColumnWidth(Fixes, width);
    resizeEvent(nullptr);
}

void ProblemsPane::resizeEvent(QResizeEvent* /*event*/) {
    const int least = m_table->verticalHeader()->defaultSectionSize() + 2;
    const QRect column(0, 0, m_table->columnWidth(Message) - 40, 0);
    for (int row = 0; row < std::min(fullRows, m_model->rowCount()); ++row) {
        const QString text = m_model->index(row, Message).data().toString();
        m_table->setRowHeight(
            row, std::max(least,
                          fontMetrics().boundingRect(column, Qt::TextWordWrap, text).height() + 8));
    }
}

/// The likeliest fix and the last resort are one click away, and any between them are in a menu.
QWidget* ProblemsPane::fixButtons(const Problem& problem) {
    auto* cell = new QWidget;
    auto* layout = new QHBoxLayout(cell);
    layout->setContentsMargins(4, 1, 6, 1);
    layout->setSpacing(4);
    QToolButton* first = nullptr;
    for (const Fix& fix : problem.fixes) {
        auto* action = new QAction(plainTitle(fix.title), cell);
        action->setToolTip(plainTip(fix.command.isEmpty() ? fix.title : fix.command));
        // A fix may open a dialog, and the rows may be replaced while that is open.
        connect(
            action, &QAction::triggered, this, [=, this] { emit fixChosen(problem, fix); },
            Qt::QueuedConnection);
        if (first && &fix != &problem.fixes.last()) {
            if (!first->menu())
                first->setMenu(new QMenu(first));
            first->setPopupMode(QToolButton::MenuButtonPopup);
            first->menu()->addAction(action);
            continue;
        }
        auto* button = new QToolButton;
        button->setText(action->text());
        button->setToolTip(action->toolTip());
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        layout->addWidget(button);
        first = first ? first : button;
    }
    layout->addStretch();
    return cell;
}

} // namespace cairn::ui
