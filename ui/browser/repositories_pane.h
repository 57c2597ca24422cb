#pragma once

#include "core/workspace/repositories.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace cairn::ui {

class TableModel;

/// The repositories in their order of precedence, and the settings of one.
class RepositoriesPane : public QWidget {
    Q_OBJECT

public:
    explicit RepositoriesPane(Repositories& repositories);

    /// Asks for a folder, and adds it.
    void browse();

signals:
    void failed(const cairn::Problem& problem);

private:
    QLayout* makeAdder();
    QWidget* makeDetails();
    void add(const QString& address);
    bool configure(const Result<Configuration>& configuration);
    void refresh();
    void showDetails();

    Repositories& m_repositories;
    QString m_current;
    TableModel* m_model;
    QTableView* m_table;
    QLineEdit* m_address;
    QLabel* m_folder;
    QComboBox* m_revision;
    QCheckBox* m_site;
    QWidget* m_details;
};

} // namespace cairn::ui
