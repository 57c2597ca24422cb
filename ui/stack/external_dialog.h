#pragma once

#include "core/workspace/queries/hosts.h"
#include "core/workspace/state/builds.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace cairn::ui {

/// Looks for the selected node's software on the chosen host, and lets the stack use that in place
/// of a build. What is found can be corrected.
class ExternalDialog : public QDialog {
    Q_OBJECT

public:
    ExternalDialog(Workspace& workspace, const ChosenHost& host, QWidget* parent);

private:
    void display(const Result<QList<HostSoftware>>& found, const QString& host);

    QLabel* m_finding;
    QLineEdit* m_version;
    QLineEdit* m_prefix;
    Background m_looking{this};
};

} // namespace cairn::ui
