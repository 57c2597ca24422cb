#pragma once

#include "core/host/installs.h"
#include "core/workspace/state/builds.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// What the chosen host's tree holds, and its trash. It asks the host only while it is in view.
class InstalledPage : public QWidget {
    Q_OBJECT

public:
    InstalledPage(Repositories& repositories, Builds& builds, QAction* build);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QList<InstalledModule> selected() const;
    void reload();
    void showModules();
    void showSelection();
    void showModuleFile(const QList<InstalledModule>& modules);
    void verify();
    void previewRemoval();
    void confirmRemoval(const QStringList& modules, const QStringList& paths);
    void change(const QStringList& items,
                const std::function<Result<>(Host&, const QString&)>& work);

    Repositories& m_repositories;
    Builds& m_builds;
    QAction* m_build;
    QList<InstalledModule> m_modules;
    QList<InstalledModule> m_shown; ///< One for each row.
    QLineEdit* m_search;
    QComboBox* m_kind;
    QLabel* m_count;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QPlainTextEdit* m_file;
    QLabel* m_remark;
    QPushButton* m_verify;
    QPushButton* m_uninstall;
    QPushButton* m_restore;
    Background m_listing{this};
    Background m_reading{this};
    Background m_acting{this};
};

} // namespace cairn::ui
