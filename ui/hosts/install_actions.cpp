#include "ui/hosts/install_actions.h"

#include "ui/hosts/health_dialog.h"
#include "ui/hosts/install_rows.h"
#include "ui/hosts/rebuild_dialog.h"
#include "ui/hosts/removal_dialog.h"

#include <QAction>
#include <QInputDialog>

namespace cairn::ui {
namespace {

bool isDeprecated(const InstalledModule& install) {
    return install.deprecation.has_value();
}

bool hasManifest(const InstalledModule& install) {
    return install.byCairn || !install.store.isEmpty();
}

} // namespace

InstallActions::InstallActions(Workspace& workspace, Builds& builds, QWidget* page)
    : QObject(page),
      checkAll(make(tr("Check All…"), [this] { checkHealthOf({}); })),
      rebuildOutOfDate(make(tr("Rebuild Out of Date…"), [this] { previewRebuild({}); })),
      uninstallUnused(make(tr("Uninstall Unused…"), [this] { previewRemoval({}); })),
      verify(make(tr("Verify"), [this] { verifyFiles(); })),
      check(make(tr("Check…"), [this] { checkHealthOf(selectedModules()); })),
      rebuild(make(tr("Rebuild…"), [this] { previewRebuild(selectedModules()); })),
      uninstall(make(tr("Uninstall…"), [this] { previewRemoval(selectedModules()); })),
      restore(make(tr("Restore"), [this] { restoreSelected(); })),
      makeDefault(make({},
                       [this] {
                           changeSelected(allSelected(&InstalledModule::isDefault)
                                              ? ModuleChange::UndoDefault
                                              : ModuleChange::Default);
                       })),
      hide(make({},
                [this] {
                    changeSelected(allSelected(&InstalledModule::isHidden) ? ModuleChange::Unhide
                                                                           : ModuleChange::Hide);
                })),
      deprecate(make({}, [this] { toggleDeprecation(); })),
      m_workspace(workspace),
      m_builds(builds),
      m_page(page) {
    rebuildOutOfDate->setToolTip(tr("Rebuild what is out of date in the open stack. For any other "
                                    "module, select it and press Rebuild."));
    verify->setToolTip(tr("Compare each file with what was installed"));
    for (QAction* action : {check, checkAll})
        action->setToolTip(
            tr("Load the module, repeat its sanity check, and look for missing libraries"));
    connect(&builds, &Builds::planChanged, this, &InstallActions::refresh);
    connect(&builds, &Builds::runChanged, this, &InstallActions::refresh);
    connect(&m_changing, &Background::finished, this, &InstallActions::refresh);
    refresh();
}

QAction* InstallActions::make(const QString& text, const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    connect(action, &QAction::triggered, this, [this, act] {
        if (m_builds.host().host())
            act();
    });
    return action;
}

void InstallActions::setInstalls(const QList<InstalledModule>& all) {
    m_hasInstalls = !std::ranges::all_of(all, &InstalledModule::inTrash);
    m_hasUnused = std::ranges::any_of(all, &InstalledModule::isUnused);
    refresh();
}

void InstallActions::setSelection(QList<InstalledModule> selected) {
    m_selected = std::move(selected);
    refresh();
}

QStringList InstallActions::selectedModules() const {
    return mapped(m_selected, &InstalledModule::module);
}

bool InstallActions::allSelected(const std::function<bool(const InstalledModule&)>& test) const {
    return !m_selected.isEmpty() && std::ranges::all_of(m_selected, test);
}

/// Nothing can be started during a change, since that would drop the outcome of the change.
void InstallActions::refresh() {
    const bool isIdle = m_builds.host().host() && !m_changing.isBusy();
    const bool canBuild = isIdle && !m_builds.isRunning();
    const std::optional<PlanOverview>& plan = m_builds.plan();
    checkAll->setEnabled(isIdle && m_hasInstalls);
    rebuildOutOfDate->setEnabled(canBuild && plan &&
                                 plan->count(PlannedNode::Action::KeepOutOfDate) > 0);
    uninstallUnused->setEnabled(isIdle && m_hasUnused);

    const bool areLive = isIdle && allSelected(std::not_fn(&InstalledModule::inTrash));
    verify->setEnabled(areLive && allSelected(hasManifest));
    rebuild->setEnabled(areLive && canBuild);
    for (QAction* action : {check, uninstall, hide, deprecate})
        action->setEnabled(areLive);
    makeDefault->setEnabled(areLive && m_selected.size() == 1);
    restore->setEnabled(isIdle && allSelected(&InstalledModule::inTrash));
    makeDefault->setText(allSelected(&InstalledModule::isDefault) ? tr("Unset Default")
                                                                  : tr("Make Default"));
    hide->setText(allSelected(&InstalledModule::isHidden) ? tr("Unhide") : tr("Hide"));
    deprecate->setText(allSelected(isDeprecated) ? tr("Undeprecate") : tr("Deprecate…"));
}

void InstallActions::verifyFiles() {
    constexpr qsizetype mostShown = 4;
    emit remarked(tr("Reading every file…"));
    m_verifying.run([this, host = m_builds.host().host(),
                     modules = selectedModules()](const Background::Turn& turn) {
        QStringList findings;
        for (const QString& module : modules) {
            if (turn.stop.stop_requested())
                return;
            const Result<Verification> found = verifyInstall(*host, module);
            findings.append(found ? remarkOn(module, *found) : found.error().message);
        }
        findings.removeAll(QString());
        if (findings.size() > mostShown)
            findings = findings.first(mostShown) +
                       QStringList{tr("And %L1 more.").arg(findings.size() - mostShown)};
        turn.publish([this, findings] {
            emit remarked(findings.isEmpty() ? tr("No file has changed since the install.")
                                             : findings.join('\n'));
        });
    });
}

void InstallActions::checkHealthOf(const QStringList& modules) {
    auto* dialog = new HealthDialog(m_builds.host().openAgain(),
                                    m_workspace.repositories().snapshot(), modules, m_page);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (m_builds.host().host())
            previewRebuild(dialog->broken());
    });
    dialog->open();
}

void InstallActions::previewRebuild(const QStringList& modules) {
    auto* dialog = new RebuildDialog(m_workspace, m_builds, modules, m_page);
    const auto reportFailure = [this] {
        if (m_builds.run() && !m_builds.run()->succeeded())
            m_builds.host().report({"host", tr("The rebuild has ended with %1. The Builds mode "
                                               "has its logs.")
                                                .arg(m_builds.run()->summary())});
    };
    connect(dialog, &QDialog::accepted, this, [this, reportFailure] {
        emit remarked(tr("The Builds mode shows the rebuild as it runs."));
        connect(&m_builds, &Builds::runEnded, this, reportFailure, Qt::SingleShotConnection);
    });
    dialog->open();
}

void InstallActions::previewRemoval(const QStringList& modules) {
    auto* dialog = new RemovalDialog(m_builds.host().host(), modules, m_page);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        change([request = dialog->shown()](Host& host) {
            return cairn::uninstall(host, request, Removal::ForReal)
                .transform([](const RemovedInstalls& removed) { return removed.remark; });
        });
    });
    dialog->open();
}

void InstallActions::restoreSelected() {
    change([entries = mapped(m_selected, &InstalledModule::trashEntry)](Host& host) {
        return restoreInstalls(host, entries).transform([] { return QString(); });
    });
}

void InstallActions::toggleDeprecation() {
    if (allSelected(isDeprecated))
        return changeSelected(ModuleChange::UndoDeprecation);
    auto* question = new QInputDialog(m_page);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setWindowTitle(tr("Deprecate"));
    question->setLabelText(tr("Users are warned when they load it. Add a message if you like:"));
    question->setOkButtonText(tr("&Deprecate"));
    connect(question, &QInputDialog::textValueSelected, this,
            [this](const QString& message) { changeSelected(ModuleChange::Deprecate, message); });
    question->open();
}

void InstallActions::changeSelected(ModuleChange what, const QString& message) {
    change([=, modules = selectedModules()](Host& host) {
        return changeModules(host, modules, what, message)
            .transform([](const ChangedModules& changed) { return changed.remark; });
    });
}

void InstallActions::change(const Change& work) {
    if (!m_builds.host().host())
        return;
    m_changing.run([this, work, host = m_builds.host().host()](const Background::Turn& turn) {
        turn.publish([this, remark = work(*host)] {
            if (!remark)
                m_builds.host().report(remark.error());
            else if (!remark->isEmpty())
                m_builds.host().report({"host", *remark, {}, Severity::Warning});
            emit treeChanged();
            m_builds.replan();
        });
    });
    refresh();
}

} // namespace cairn::ui
