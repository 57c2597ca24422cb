#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// What the chosen host's tree holds, and its trash. It asks the host only while it is in view.
class InstalledPage : public QWidget {
    Q_OBJECT

public:
    InstalledPage(Repositories& repositories, Builds& builds);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const InstalledModule* current() const;
    void reload();
    void showModules();
    void showCurrent();
    void verify();
    void previewRemoval();
    void confirmRemoval(const QString& module, const QStringList& paths);
    void change(const std::function<Result<>(Host&)>& work);

    Repositories& m_repositories;
    Builds& m_builds;
    QList<InstalledModule> m_modules;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_remark;
    QPushButton* m_verify;
    QPushButton* m_uninstall;
    QPushButton* m_restore;
    Background m_listing{this};
    Background m_acting{this};
};

} // namespace cairn::ui
