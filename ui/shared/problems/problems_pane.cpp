#include "ui/shared/problems/problems_pane.h"

#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/places.h"
#include "ui/shared/table_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

#include <ranges>

namespace cairn::ui {
namespace {

enum ProblemColumn { Message, Place, Fixes };
constexpr qsizetype mostNotesInTip = 30;

/// A problem of the host has a note for each node, which would push other problems out of sight.
QList<Note> notesToShow(const Problem& problem) {
    if (!problem.location.file.isEmpty() || problem.related.size() <= 1)
        return problem.related;
    const Note& first = problem.related.first();
    return {
        {first.location,
         ProblemsPane::tr("%1 (and %2 more)").arg(first.message).arg(problem.related.size() - 1)}};
}

} // namespace

ProblemsPane::ProblemsPane(const ProblemList& list, const TickedHosts& hosts, Content content)
    : m_list(list),
      m_hosts(hosts),
      m_content(content),
      m_model(new TableModel({tr("Problem"), tr("Place"), tr("Fixes")}, this)),
      m_table(plainTable(content == Content::Obstacles ? tr("Obstacles") : tr("Problems"))),
      m_placeholder(new Placeholder(m_table)) {
    m_table->setModel(m_model);
    m_table->setWordWrap(true);
    QHeaderView* header = m_table->horizontalHeader();
    header->hide();
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(Message, QHeaderView::Stretch);
    m_table->setColumnWidth(Place, fontMetrics().averageCharWidth() * placeWidth);
    m_table->setColumnWidth(Fixes, 0);
    m_placeholder->setMessage(tr("No problems."));
    fill(this, {m_placeholder}, m_placeholder);
    setFocusProxy(m_table);

    connect(&list, &ProblemList::changed, this, &ProblemsPane::refresh);
    connect(m_table->verticalScrollBar(), &QScrollBar::valueChanged, this,
            &ProblemsPane::finishRowsInView);
    const auto choose = [this](const QModelIndex& row) {
        if (const Location place = m_lines.value(row.row()).place; !place.file.isEmpty())
            emit placeChosen(place);
    };
    connect(m_table, &QTableView::clicked, this, choose);
    connect(m_table, &QTableView::activated, this, choose);
}

void ProblemsPane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ProblemsPane::resizeEvent(QResizeEvent* /*event*/) {
    finishRowsInView();
}

QString ProblemsPane::headingOf(const ListedProblem& listed) const {
    const std::array titles{tr("Recipe"), tr("Host"), tr("Build")};
    const QString& title = titles.at(std::to_underlying(listed.group));
    const bool namesHost = listed.group != ListedProblem::Group::Recipe && m_hosts.all().size() > 1;
    return namesHost ? tr("%1: %2").arg(title, listed.host) : title;
}

void ProblemsPane::refresh() {
    if (!isVisible())
        return;
    const auto problems = m_content == Content::Obstacles ? m_list.obstacles() : m_list.all();
    if (std::exchange(m_problems, problems) == problems)
        return finishRowsInView();
    QList<TableModel::Row> rows;
    m_lines.clear();
    const auto add = [&](const TableModel::Row& row, const Line& line) {
        rows.append(row);
        m_lines.append(line);
    };
    QString group;
    for (const auto& [place, listed] : std::views::enumerate(problems)) {
        if (const QString title = headingOf(listed); std::exchange(group, title) != title)
            add({.cells = {title}, .isHeading = true}, {});
        const Problem& problem = listed.problem;
        const QStringList notes = mapped(problem.related.mid(0, mostNotesInTip), &Note::message);
        add({{},
             markOf(problem.severity),
             {problem.message, shortPlace(problem.location, fontMetrics())},
             (QStringList{toText(problem)} + notes).join('\n')},
            {problem.location, place});
        for (const Note& note : notesToShow(problem))
            add({{}, {}, {"      ↳ " + note.message, shortPlace(note.location, fontMetrics())}},
                {note.location});
    }
    const int position = m_table->verticalScrollBar()->value();
    m_model->setRows({}); // This takes the old buttons away.
    m_model->setRows(rows);
    m_placeholder->setMessage(rows.isEmpty() ? tr("No problems.") : QString());
    if (rows.isEmpty())
        m_table->setColumnWidth(Fixes, 0);
    finishRowsInView();
    m_table->verticalScrollBar()->setValue(position);
}

/// Buttons and wrapped text cost a widget and a layout each, so a row gets them when it comes near
/// the view. The column of buttons only grows, so that the text does not jump about.
void ProblemsPane::finishRowsInView() {
    constexpr int rowsAhead = 60;
    const int first = std::max(0, m_table->rowAt(0));
    const int last = std::min(first + rowsAhead, m_model->rowCount());
    for (int row = first; row < last; ++row) {
        const QModelIndex cell = m_model->index(row, Fixes);
        if (m_lines[row].problem < 0 || m_table->indexWidget(cell))
            continue;
        QWidget* buttons = buttonsFor(m_problems[m_lines[row].problem]);
        m_table->setIndexWidget(cell, buttons);
        m_table->setColumnWidth(Fixes,
                                std::max(m_table->columnWidth(Fixes), buttons->sizeHint().width()));
    }
    const int room = width() - m_table->columnWidth(Place) - m_table->columnWidth(Fixes);
    for (int row = first; row < last; ++row) {
        const QRect text =
            fontMetrics().boundingRect({0, 0, room - (4 * largeGap), 0}, Qt::TextWordWrap,
                                       m_model->index(row, Message).data().toString());
        m_table->setRowHeight(row, text.height() + largeGap - smallGap);
    }
}

QList<QAction*> ProblemsPane::actionsFor(const ListedProblem& listed, QObject* owner) {
    QList<QAction*> actions;
    // An action may open a dialog, and the rows may be replaced while that is open.
    const auto add = [&](const QString& title, const QString& tip, const auto& act) {
        QAction* action = actions.emplace_back(new QAction(plainTitle(title), owner));
        action->setToolTip(plainTip(tip));
        connect(action, &QAction::triggered, this, act, Qt::QueuedConnection);
    };
    for (const Fix& fix : listed.problem.fixes)
        add(fix.title, fix.command, [=, this] { emit fixChosen(listed, fix); });
    if (!actions.isEmpty())
        return actions;
    if (!listed.job.isEmpty())
        add(tr("Show the Log"), {}, [=, this] { emit logWanted(listed.host, listed.job); });
    else if (listed.group != ListedProblem::Group::Recipe)
        add(tr("Host Settings"), {}, [=, this] { emit settingsWanted(listed.host); });
    else
        add(tr("Show"), {}, [=, this] { emit placeChosen(listed.problem.location); });
    return actions;
}

/// The likeliest fix and the last resort are one click away, and any between them are in a menu.
QWidget* ProblemsPane::buttonsFor(const ListedProblem& listed) {
    auto* cell = new QWidget;
    auto* layout = new QHBoxLayout(cell);
    layout->setContentsMargins(smallGap, 1, gap, 1);
    layout->setSpacing(smallGap);
    const QList<QAction*> actions = actionsFor(listed, cell);
    for (QAction* action : actions.size() > 1 ? QList{actions.first(), actions.last()} : actions) {
        QToolButton* button = textButton(action->text());
        button->setToolTip(action->toolTip());
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        layout->addWidget(button);
        if (action == actions.first() && actions.size() > 2) {
            button->setMenu(new QMenu(button));
            button->setPopupMode(QToolButton::MenuButtonPopup);
            button->menu()->addActions(actions.mid(1, actions.size() - 2));
        }
    }
    layout->addStretch();
    return cell;
}

} // namespace cairn::ui
