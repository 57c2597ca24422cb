#pragma once

#include "core/workspace/queries/hosts.h"
#include "core/workspace/state/builds.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace cairn::ui {

/// Looks for the selected node's software on the chosen host, and lets the stack use that in place
/// of a build. If the stack records what is found, that can be corrected.
class ExternalDialog : public QDialog {
    Q_OBJECT

public:
    ExternalDialog(Workspace& workspace, const ChosenHost& host, QWidget* parent);

private:
    void arrange();
    void display(const Result<QList<HostSoftware>>& found, bool needsPlace);

    const QString m_software;
    const QString m_host;
    QFormLayout* m_form;
    QLabel* m_finding;
    QLineEdit* m_version;
    QLineEdit* m_prefix;
    QLabel* m_effect;
    QPushButton* m_use = nullptr;
    Background m_looking{this};
};

} // namespace cairn::ui
