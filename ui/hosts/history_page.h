#pragma once

#include "core/host/history.h"
#include "core/workspace/state/builds.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// The changes to the chosen host's tree. It asks the host only while it is in view.
class HistoryPage : public QWidget {
    Q_OBJECT

public:
    HistoryPage(Builds& builds, QAction* build);

protected:
    void showEvent(QShowEvent* event) override;

private:
    HistoryEntry selected() const;
    void reload();
    void showEntries(const QList<HistoryEntry>& entries);
    void showSelection();
    void preview();
    void showRefusal(const QString& id, const QString& refusal);
    void confirm(const std::shared_ptr<Host>& host, const HistoryEntry& rollback);

    Builds& m_builds;
    QAction* m_build;
    QList<HistoryEntry> m_entries;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    TableModel* m_changes;
    QLabel* m_remark;
    QPushButton* m_rollBack;
    Background m_listing{this};
    Background m_acting{this};
};

} // namespace cairn::ui
