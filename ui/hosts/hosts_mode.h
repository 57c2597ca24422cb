#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QLabel;
class QTabWidget;
class QTableView;

namespace cairn::ui {

class HostEditor;
class TableModel;

/// The hosts, and of the chosen one its installed software, its compilers and its settings.
class HostsMode : public QWidget {
    Q_OBJECT

public:
    HostsMode(Workspace& workspace, Builds& builds, QAction* build);

    QAction* const settings;
    QAction* const add;

    void showSettingsOf(const QString& host);

signals:
    void wanted();
    void failed(const cairn::Problem& problem);

private:
    void refresh();
    void edit(const HostSettings& host);

    Workspace& m_workspace;
    Repositories& m_repositories;
    ChosenHost& m_chosen;
    TableModel* m_model;
    QTableView* m_list;
    QLabel* m_title;
    QLabel* m_state;
    QTabWidget* m_tabs;
    QWidget* m_settingsPage;
    HostEditor* m_editor = nullptr;
};

} // namespace cairn::ui
