#pragma once

#include "ui/shared/git_actions.h"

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
    RepositoriesPane(Repositories& repositories, GitActions& git);

    /// The selected repository's folder, or nothing.
    QString folder() const;

    /// Asks for a folder, and adds it.
    void browse();

signals:
    void selectionChanged();
    void failed(const cairn::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeAdder();
    QWidget* makeDetails();
    void add(const QString& address);
    bool configure(const Configuration::Change& change);
    void refresh();
    void showDetails();
    QStringList factsOf(const Repositories::Entry& entry) const;
    void rename();
    void browseAt(const QString& text);

    Repositories& m_repositories;
    GitActions& m_git;
    QString m_current;
    TableModel* m_model;
    QTableView* m_table;
    QLineEdit* m_address;
    QCheckBox* m_asSite;
    QLineEdit* m_name;
    QLabel* m_folder;
    QLabel* m_facts;
    QComboBox* m_revision;
    QCheckBox* m_site;
    QWidget* m_details;
};

} // namespace cairn::ui
