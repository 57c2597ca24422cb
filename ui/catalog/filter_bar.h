#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace cairn::ui {

/// Narrows the catalog by toolchain generation, class, repository, and what the host has.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar(Repositories& repositories, Builds& builds);

    Query queryFor(const QString& words) const;

    /// Empty for all of them.
    QString repository() const;

    /// The modules of the chosen host, which is asked while this is in view.
    const QSet<QString>& installed() const { return m_modules; }

signals:
    void changed();
    void installedChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QComboBox* addBox(const QString& accessibleName, const QString& any);
    void fill();
    void askHost();

    Repositories& m_repositories;
    Builds& m_builds;
    QComboBox* m_generation;
    QComboBox* m_category;
    QComboBox* m_repository;
    QCheckBox* m_installed;
    QSet<QString> m_modules;
    Background m_asking{this};
};

} // namespace cairn::ui
