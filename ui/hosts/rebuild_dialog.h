#pragma once

#include "core/workspace/state/builds.h"
#include "ui/hosts/action_preview.h"

namespace cairn::ui {

/// Shows what a rebuild would build, in order and with reasons, and starts it. With no modules, it
/// rebuilds what is out of date in the stack.
class RebuildDialog : public ActionPreview {
    Q_OBJECT

public:
    RebuildDialog(Workspace& workspace, Builds& builds, QStringList modules, QWidget* parent);

private:
    void ask() final;
    void showPlan(const Plan& plan);

    Workspace& m_workspace;
    std::shared_ptr<Host> m_host;
    QStringList m_modules;
    QCheckBox* m_dependents;
    Plan m_plan;
};

} // namespace cairn::ui
