#include "ui/hosts/health_dialog.h"

#include "core/base/text.h"

namespace cairn::ui {

HealthDialog::HealthDialog(std::shared_ptr<Host> host, Snapshot snapshot, QStringList modules,
                           QWidget* parent)
    : ActionPreview(tr("Check Health"), {tr("Module"), tr("Fault")}, tr("&Rebuild These…"), parent),
      m_host(std::move(host)),
      m_snapshot(std::move(snapshot)),
      m_modules(std::move(modules)) {
    ask();
}

void HealthDialog::ask() {
    showMessage(tr("Asking the host…"));
    m_asking.run([this, host = m_host, snapshot = m_snapshot,
                  modules = m_modules](const Background::Turn& turn) {
        const std::stop_callback hangUp(turn.stop, [&] { host->agent().abandon(); });
        const auto progress = [&](int done, int total) {
            turn.publish([=, this] {
                showMessage(tr("Loading each module, repeating its sanity check, and looking for "
                               "missing libraries: %L1 of %L2…")
                                .arg(done)
                                .arg(total));
            });
        };
        const auto installs = checkHealth(*host, snapshot.withStop(turn.stop),
                                          {.modules = modules, .progress = progress});
        turn.publish([this, installs] {
            if (installs)
                showFaults(*installs);
            else
                showMessage(installs.error().message);
        });
    });
}

void HealthDialog::showFaults(const QList<InstallHealth>& installs) {
    QList<TableModel::Row> rows;
    for (const InstallHealth& install : installs) {
        if (!install.faults.isEmpty())
            m_broken.append(install.module);
        for (const HealthFault& fault : install.faults)
            rows.append(
                {install.module, Mark::Error, {install.module, fault.message}, fault.message});
    }
    const QString all = counted(installs.size(), tr("install"));
    if (rows.isEmpty())
        showMessage(tr("No fault was found in %1.").arg(all));
    else
        showAnswer(rows, tr("Faults were found in %L1 of %2.").arg(m_broken.size()).arg(all), true);
}

} // namespace cairn::ui
