#pragma once

#include "core/workspace/queries/software.h"
#include "core/workspace/state/repositories.h"

#include <QAbstractTableModel>

namespace cairn::ui {

/// The software that matches a query, with one row for each name of an ecosystem.
class SoftwareModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Description, Kind, Repository, Count };

    SoftwareModel(const Repositories& repositories, QObject* parent);

    /// With the name of a repository, only that one is searched.
    void show(const Query& query, const QString& repository, const Ecosystem* preferred);

    /// Lets go of the indexes, which are large.
    void clear();

    const Software* softwareAt(const QModelIndex& index) const;
    QModelIndex indexOf(const RecipeFile& file) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const Software& software, int column) const;

    const Repositories& m_repositories;
    QList<std::shared_ptr<const RecipeIndex>> m_indexes; ///< These own the recipes.
    QList<Software> m_software;
    QString m_words;
};

} // namespace cairn::ui
