#pragma once

#include "core/host/removal.h"
#include "ui/hosts/action_preview.h"

namespace cairn::ui {

/// Shows what an uninstall would take, with sizes. With no modules, that is all that is unused.
class RemovalDialog : public ActionPreview {
    Q_OBJECT

public:
    RemovalDialog(std::shared_ptr<Host> host, QStringList modules, QWidget* parent);

    /// It names exactly the installs that are shown, whatever has happened to the tree since.
    const RemovalRequest& shown() const { return m_shown; }

private:
    void ask() final;
    void showRemoval(const RemovedInstalls& removed);

    std::shared_ptr<Host> m_host;
    QStringList m_modules;
    QCheckBox* m_dependents;
    QCheckBox* m_unused;
    QCheckBox* m_generation;
    QCheckBox* m_foreign;
    RemovalRequest m_shown;
};

} // namespace cairn::ui
