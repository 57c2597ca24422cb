#include "ui/hosts/history_page.h"

#include "core/base/lists.h"
#include "ui/hosts/preview_dialog.h"
#include "ui/shared/arrange.h"
#include "ui/shared/placeholder.h"
#include "ui/shared/table_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace cairn::ui {
namespace {

TableModel::Row historyRowOf(const HistoryEntry& entry) {
    const bool isOpen = entry.obstacle.isEmpty();
    return {entry.id,
            isOpen ? Mark::Done : Mark::Idle,
            {entry.time.toString("yyyy-MM-dd HH:mm"), entry.user, entry.kind,
             isOpen ? HistoryPage::tr("possible") : HistoryPage::tr("not possible"), entry.summary},
            entry.obstacle};
}

TableModel::Row treeChangeRowOf(const TreeChange& change) {
    return {change.module + change.action,
            {},
            {change.module, change.action, change.recipe, change.commit.left(8)}};
}

} // namespace

HistoryPage::HistoryPage(Builds& builds, QAction* build)
    : m_builds(builds),
      m_build(build),
      m_model(
          new TableModel({tr("Date"), tr("By"), tr("Command"), tr("Rollback"), tr("What")}, this)),
      m_table(plainTable(tr("History of the tree"))),
      m_placeholder(new Placeholder(m_table)),
      m_changes(new TableModel({tr("Module"), tr("Change"), tr("Recipe"), tr("Commit")}, this)),
      m_remark(plainLabel()),
      m_rollBack(new QPushButton(tr("Roll Back…"))) {
    QTableView* changes = plainTable(tr("Modules of the entry"));
    changes->setModel(m_changes);
    changes->horizontalHeader()->setStretchLastSection(true);
    m_table->setModel(m_model);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_remark->setAccessibleName(tr("About the entry"));
    QWidget* panes = split(Qt::Vertical, m_placeholder, 2, changes, 1);
    fill(this, {panes, rule(), bar({m_remark, m_rollBack}, m_remark)}, panes);
    setFocusProxy(m_table);

    connect(&builds.host(), &ChosenHost::changed, this, [this] {
        showEntries({});
        reload();
    });
    connect(&builds, &Builds::treeChanged, this, &HistoryPage::reload);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &HistoryPage::showSelection);
    connect(m_rollBack, &QPushButton::clicked, this, &HistoryPage::preview);
    showEntries({});
}

void HistoryPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

HistoryEntry HistoryPage::selected() const {
    return m_entries.value(m_table->selectionModel()->selectedIndexes().value(0).row());
}

void HistoryPage::reload() {
    const std::shared_ptr<Host> host = m_builds.host().host();
    if (!isVisible() || !host)
        return m_listing.cancel();
    m_listing.run([this, host](const Background::Turn& turn) {
        turn.publish([this, entries = listHistory(*host)] {
            showEntries(entries.value_or(QList<HistoryEntry>()));
            if (!entries)
                m_builds.host().report(entries.error());
        });
    });
}

void HistoryPage::showEntries(const QList<HistoryEntry>& entries) {
    m_entries = entries;
    m_model->setRows(mapped(entries, historyRowOf));
    m_placeholder->setMessage(
        entries.isEmpty() ? tr("Cairn has changed nothing on this host yet.") : QString(), m_build);
    if (selected().id.isEmpty())
        m_table->selectRow(0);
    showSelection();
}

void HistoryPage::showSelection() {
    const HistoryEntry entry = selected();
    m_changes->setRows(mapped(entry.changes, treeChangeRowOf));
    m_rollBack->setEnabled(!entry.id.isEmpty() && entry.obstacle.isEmpty());
    m_remark->setText(entry.obstacle.isEmpty()
                          ? entry.id
                          : tr("%1 cannot be rolled back. %2").arg(entry.id, entry.obstacle));
}

void HistoryPage::preview() {
    const std::shared_ptr<Host> host = m_builds.host().host();
    if (!host)
        return;
    m_remark->setText(tr("Looking for installs that a rollback would break…"));
    m_acting.run([this, host, id = selected().id](const Background::Turn& turn) {
        turn.publish([this, host, id, rollback = previewRollback(*host, id)] {
            showSelection();
            if (!rollback)
                return showRefusal(id, rollback.error().message);
            QMetaObject::invokeMethod(
                this, [=, this] { confirm(host, *rollback); }, Qt::QueuedConnection);
        });
    });
}

/// The button stays, because the cause may be a run that is about to end.
void HistoryPage::showRefusal(const QString& id, const QString& refusal) {
    m_model->setRows(mapped(m_entries, [&](HistoryEntry entry) {
        if (entry.id == id)
            entry.obstacle = refusal;
        return historyRowOf(entry);
    }));
    m_remark->setText(refusal);
}

void HistoryPage::confirm(const std::shared_ptr<Host>& host, const HistoryEntry& rollback) {
    const QStringList lines = mapped(rollback.changes, [](const TreeChange& change) {
        return tr("%1 is %2").arg(change.module, change.action);
    });
    if (!confirmPreview(
            this, tr("&Roll Back"),
            tr("Roll back %1 on %2? Whatever this takes out of the tree goes to the trash.")
                .arg(rollback.undoes, host->configured().name),
            lines))
        return;
    m_rollBack->setEnabled(false);
    m_remark->setText(tr("Rolling back…"));
    m_acting.run([this, host, id = rollback.undoes](const Background::Turn& turn) {
        turn.publish([this, done = rollBack(*host, id)] {
            if (!done)
                m_builds.host().report(done.error());
            else if (!done->remark.isEmpty())
                m_builds.host().report({"host", done->remark, {}, Severity::Warning});
            reload();
            m_builds.replan();
        });
    });
}

} // namespace cairn::ui
