#pragma once

#include "core/model/proposal.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QTableView;

namespace cairn::ui {

class TableModel;

/// The versions that a proposal changes. For the selected row, the user can choose another version,
/// or leave the entry out.
class VersionTable : public QWidget {
    Q_OBJECT

public:
    VersionTable();

    void display(const QList<VersionChange>& versions, bool mayLeaveOut = false);

signals:
    /// An empty version leaves the choice to Cairn again.
    void versionChosen(const QString& key, const QString& version);
    void leftOutChanged(const QString& key, bool isLeftOut);

private:
    std::optional<VersionChange> selected() const;
    void showSelected();

    QList<VersionChange> m_versions;
    bool m_mayLeaveOut = false;
    TableModel* m_model;
    QTableView* m_table;
    QLabel* m_name;
    QComboBox* m_version;
    QCheckBox* m_leftOut;
};

} // namespace cairn::ui
