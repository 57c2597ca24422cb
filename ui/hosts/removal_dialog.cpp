#include "ui/hosts/removal_dialog.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QCheckBox>

namespace cairn::ui {

RemovalDialog::RemovalDialog(std::shared_ptr<Host> host, QStringList modules, QWidget* parent)
    : ActionPreview(modules.isEmpty() ? tr("Uninstall What Is Unused") : tr("Uninstall"),
                    {tr("Module"), tr("Size"), tr("Why it goes")}, tr("&Uninstall"), parent),
      m_host(std::move(host)),
      m_modules(std::move(modules)),
      m_dependents(addOption(tr("Also the &dependents"))),
      m_unused(addOption(tr("Also what &only these needed"))),
      m_generation(addOption(tr("The whole toolchain &generation"))),
      m_foreign(addOption(tr("Allow installs by &eb to go"))) {
    for (QCheckBox* option : {m_dependents, m_unused, m_foreign})
        option->setHidden(m_modules.isEmpty());
    m_generation->setHidden(m_modules.size() != 1);
    ask();
}

void RemovalDialog::ask() {
    showMessage(tr("Asking the host…"));
    const RemovalRequest request{
        m_modules, m_generation->isChecked() ? m_modules.first() : "", m_dependents->isChecked(),
        m_unused->isChecked() || m_modules.isEmpty(), m_foreign->isChecked()};
    m_asking.run([this, request, host = m_host](const Background::Turn& turn) {
        turn.publish([this, removed = uninstall(*host, request, Removal::Preview)] {
            if (removed)
                showRemoval(*removed);
            else
                showMessage(removed.error().message);
        });
    });
}

void RemovalDialog::showRemoval(const RemovedInstalls& removed) {
    if (removed.installs.isEmpty())
        return showMessage(tr("Nothing is unused."));
    m_shown = {.modules = mapped(removed.installs, &RemovedInstall::module),
               .foreign = m_foreign->isChecked()};
    const auto row = [](const RemovedInstall& install) {
        return TableModel::Row{
            install.module,
            install.isForGood ? Mark::Warning : Mark::Removed,
            {install.module, QLocale().formattedDataSize(install.size, 1), install.reason},
            install.paths.join('\n')};
    };
    QStringList sentences{removed.summary() + '.'};
    const qsizetype forGood = removed.countForGood();
    if (forGood < removed.installs.size())
        sentences += tr("What goes to the trash can be rolled back on the History page.");
    if (forGood > 0)
        sentences += tr("Spack has no trash, so %1 of its store cannot be restored.")
                         .arg(counted(forGood, tr("install")));
    showAnswer(mapped(removed.installs, row), sentences.join(' '), true);
}

} // namespace cairn::ui
