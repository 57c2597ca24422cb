#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;

namespace cairn {
class Repositories;
}

namespace cairn::ui {

/// Sets the base URLs of the package indexes that are asked for releases.
class IndexesDialog : public QDialog {
    Q_OBJECT

public:
    IndexesDialog(Repositories& repositories, QWidget* parent);

private:
    void save();

    Repositories& m_repositories;
    QLineEdit* m_pypi;
    QLineEdit* m_cran;
    QLabel* m_fault;
};

} // namespace cairn::ui
