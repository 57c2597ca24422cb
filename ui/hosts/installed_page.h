#pragma once

#include "core/host/installs.h"
#include "core/workspace/state/builds.h"
#include "ui/shared/table_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTableView;

namespace cairn::ui {

class InstallActions;
class Placeholder;

/// What the chosen host's tree holds, and its trash. It asks the host only while it is in view.
class InstalledPage : public QWidget {
    Q_OBJECT

public:
    InstalledPage(Workspace& workspace, Builds& builds, QAction* build);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void arrangeParts();
    QList<InstalledModule> selected() const;
    void reload();
    void showListing(QList<InstalledModule> modules, QList<TableModel::Row> rows);
    void showModules();
    void showSelection();
    void showModuleFile(const QList<InstalledModule>& modules);

    Repositories& m_repositories;
    Builds& m_builds;
    QAction* m_build;
    InstallActions* m_actions;
    QList<InstalledModule> m_modules;
    QList<TableModel::Row> m_rows; ///< One for each module. They are made off the window's thread.
    QList<qsizetype> m_shown;      ///< For each row of the table, the index of its module.
    QLineEdit* m_search;
    QComboBox* m_kind;
    QLabel* m_count;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QPlainTextEdit* m_file;
    QLabel* m_remark;
    Background m_listing{this};
    Background m_reading{this};
};

} // namespace cairn::ui
