#pragma once

#include "core/workspace/repositories.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace cairn::ui {

/// The settings of this machine as a host. Not modal.
class HostDialog : public QDialog {
    Q_OBJECT

public:
    HostDialog(Repositories& repositories, QWidget* parent);

    void accept() override;

private:
    QLayout* withBrowseButton(QWidget* field, const std::function<void(const QString&)>& take);

    Repositories& m_repositories;
    QLineEdit* m_prefix;
    QLineEdit* m_buildFolder;
    QPlainTextEdit* m_sources;
    QSpinBox* m_cores;
    QSpinBox* m_atOnce;
    QLabel* m_trouble;
};

} // namespace cairn::ui
