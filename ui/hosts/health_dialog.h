#pragma once

#include "core/workspace/queries/health.h"
#include "ui/hosts/action_preview.h"

namespace cairn::ui {

/// Checks that installs still work, and lists the faults. With no modules, it checks them all.
/// Accepting it asks for the rebuild of the broken ones.
class HealthDialog : public ActionPreview {
    Q_OBJECT

public:
    /// `host` is a connection of the dialog's own, which ends with the dialog.
    HealthDialog(std::shared_ptr<Host> host, Snapshot snapshot, QStringList modules,
                 QWidget* parent);

    const QStringList& broken() const { return m_broken; }

private:
    void ask() final;
    void showFaults(const QList<InstallHealth>& installs);

    std::shared_ptr<Host> m_host;
    Snapshot m_snapshot;
    QStringList m_modules;
    QStringList m_broken;
};

} // namespace cairn::ui
