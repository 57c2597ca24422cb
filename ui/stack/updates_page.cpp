#include "ui/stack/updates_page.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/note_list.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/progress_strip.h"
#include "ui/shared/table_model.h"
#include "ui/stack/indexes_dialog.h"
#include "ui/stack/version_links.h"

#include <QHeaderView>
#include <QLabel>
#include <QLayout>
#include <QPushButton>
#include <QTableView>

namespace cairn::ui {
namespace {

constexpr int repositoriesColumn = 3;
constexpr int onlineColumn = 4;
constexpr int noteColumn = 5;

QList<Note> notesAbout(const Update& update) {
    QList<Note> notes = update.heldBy;
    if (!update.fault.isEmpty())
        notes.append({{}, update.fault});
    if (update.release)
        notes.append(
            {{}, UpdatesPage::tr("%1 is listed at %2").arg(update.release->version, update.asked)});
    return notes;
}

TableModel::Row rowOfUpdate(const Update& update) {
    QString role = update.isEntry ? UpdatesPage::tr("Entry") : UpdatesPage::tr("Dependency");
    if (update.extension)
        role = UpdatesPage::tr("In %1").arg(update.node.name);
    const QString note = update.fault.isEmpty() ? update.heldBy.value(0).message : update.fault;
    TableModel::Row row{update.key(),
                        std::nullopt,
                        {update.name, role, update.version, update.newer.value(0),
                         update.release ? update.release->version : QString(), note},
                        mapped(notesAbout(update), &Note::message).join('\n')};
    if (!update.fault.isEmpty())
        row.cellMarks[noteColumn] = Mark::Warning;
    return row;
}

} // namespace

UpdatesPage::UpdatesPage(Workspace& workspace, StackUpdates& updates)
    : m_workspace(workspace),
      m_updates(updates),
      m_model(new TableModel({tr("Software"), tr("Role"), tr("Version"), tr("In repositories"),
                              tr("Online"), tr("Note")},
                             this)),
      m_table(plainTable(tr("Updates"))),
      m_placeholder(new Placeholder(m_table)),
      m_count(clippedLabel()),
      m_progress(new ProgressStrip(tr("Stop asking"))),
      m_ask(new QPushButton(tr("Ask Online"))),
      m_upgrade(new QPushButton),
      m_add(new QPushButton),
      m_notes(new NoteList) {
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setSectionResizeMode(noteColumn, QHeaderView::Stretch);
    m_details = makeDetails();
    fill(this, {makeHead(), m_placeholder, m_details}, m_placeholder);
    setFocusProxy(m_table);
    makeLinks(m_table, repositoriesColumn, [this](const QModelIndex&) { m_upgrade->click(); });
    makeLinks(m_table, onlineColumn, [this](const QModelIndex&) { m_add->click(); });

    connect(&updates, &StackUpdates::stale, this, &UpdatesPage::look);
    connect(&updates, &StackUpdates::changed, this, &UpdatesPage::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &UpdatesPage::showSelected);
    connect(m_table, &QTableView::pressed, this, [this] {
        if (selected())
            m_workspace.selectNode(selected()->node.id);
    });
}

QWidget* UpdatesPage::makeHead() {
    auto* indexes = new QPushButton(tr("Indexes…"));
    m_ask->setToolTip(tr("Asks git, download folders, PyPI and CRAN for newer releases."));
    m_count->setAccessibleName(tr("Summary of the updates"));
    m_count->setForegroundRole(QPalette::PlaceholderText);
    connect(indexes, &QPushButton::clicked, this,
            [this] { (new IndexesDialog(m_workspace.repositories(), this))->open(); });
    connect(m_ask, &QPushButton::clicked, &m_updates, &StackUpdates::askOnline);
    connect(m_progress, &ProgressStrip::stopWanted, &m_updates, &StackUpdates::stopAsking);
    connect(&m_updates, &StackUpdates::progress, this,
            [this](int done, int total) { m_progress->report(tr("Asking…"), done, total); });
    return bar({m_count, m_progress, indexes, m_ask}, m_count);
}

QWidget* UpdatesPage::makeDetails() {
    m_notes->setAccessibleName(tr("Notes on the update"));
    connect(m_notes, &NoteList::placeChosen, this, &UpdatesPage::placeChosen);
    connect(m_upgrade, &QPushButton::clicked, this, [this] {
        if (const Update* update = selected(); update && !update->newer.isEmpty())
            emit upgradeWanted(update->name, update->newer.first());
    });
    connect(m_add, &QPushButton::clicked, this, [this] {
        if (const Update* update = selected(); update && update->release)
            emit proposed(m_updates.additionOf(*update));
    });
    QWidget* buttons = bar({m_upgrade, m_add, nullptr});
    buttons->layout()->setContentsMargins({});
    return column({rule(), block({m_notes, buttons})}, nullptr);
}

void UpdatesPage::showEvent(QShowEvent* /*event*/) {
    look();
    refresh();
}

void UpdatesPage::look() {
    if (isVisible())
        m_updates.look(StackUpdates::Scope::Everything);
}

const Update* UpdatesPage::selected() const {
    const QModelIndex row = m_table->selectionModel()->selectedRows().value(0);
    return findBy(m_updates.list(), &Update::key, m_model->keyOf(row));
}

void UpdatesPage::refresh() {
    if (!isVisible())
        return;
    const QList<Update>& updates = m_updates.list();
    m_model->setRows(mapped(updates, rowOfUpdate));
    m_ask->setEnabled(!m_updates.isAsking());
    if (!m_updates.isAsking())
        m_progress->hide();

    const auto faults = updates.size() - std::ranges::count(updates, QString(), &Update::fault);
    const auto newer = std::ranges::count_if(
        updates, [](const Update& update) { return update.release || !update.newer.isEmpty(); });
    QString summary = tr("%1 with a newer version.").arg(counted(newer, tr("package")));
    if (faults > 0)
        summary += ' ' + tr("No answer about %1.").arg(counted(faults, tr("package")));
    m_count->setText(updates.isEmpty() ? QString() : summary);
    if (!updates.isEmpty())
        m_placeholder->setMessage({});
    else if (m_updates.isLooking() || m_updates.isAsking() || !m_workspace.isAnalysisCurrent())
        m_placeholder->setMessage(tr("Looking for newer versions…"));
    else if (!m_workspace.resolution().solvable())
        m_placeholder->setMessage(tr("The stack has errors. Fix them to see what is newer."));
    else if (m_updates.hasAsked())
        m_placeholder->setMessage(tr("Nothing is newer, in the repositories or online."));
    else
        m_placeholder->setMessage(
            tr("The repositories have nothing newer. Ask Online looks for newer releases."));
    showSelected();
}

void UpdatesPage::showSelected() {
    const Update* update = selected();
    m_details->setVisible(update != nullptr);
    if (!update)
        return;
    m_notes->display(notesAbout(*update));
    m_upgrade->setVisible(!update->newer.isEmpty());
    m_upgrade->setText(plainTitle(tr("Upgrade to %1…").arg(update->newer.value(0))));
    m_add->setVisible(update->release.has_value());
    if (update->release)
        m_add->setText(plainTitle(tr("Add %1…").arg(update->release->version)));
}

} // namespace cairn::ui
