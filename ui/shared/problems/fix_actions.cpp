#include "ui/shared/problems/fix_actions.h"

#include "core/base/overloaded.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/includes.h"
#include "ui/shared/line_dialog.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace cairn::ui {

FixActions::FixActions(Workspace& workspace, TickedHosts& hosts, Remotes& remotes, QWidget* window)
    : QObject(window),
      m_workspace(workspace),
      m_hosts(hosts),
      m_remotes(remotes),
      m_window(window) {}

void FixActions::apply(const ListedProblem& listed, const Fix& fix) {
    if (!fix.action)
        return m_workspace.applyFix(listed.problem, fix);
    std::visit(
        Overloaded{[&](const SettingChange& change) { changeSetting(change, fix.title); },
                   [&](const ToolAddition& tool) { m_remotes.addTool(tool.name); },
                   [&](const RevisionFetch& revision) { m_remotes.fetchRevision(revision); },
                   [&](const IncludeFetch& include) { m_remotes.fetchInclude(include); },
                   [&](const IncludeProvision& include) { provideInclude(include, fix.title); },
                   [&](const SourceProvision& source) { provideSource(source, listed.host); },
                   [&](const ChecksumUpdate& update) {
                       emit checksumsWanted(
                           m_workspace.repositories().snapshot().catalog().fileWithId(
                               update.recipe));
                   },
                   [&](const UpstreamMerge& merge) { emit mergeWanted(merge.recipe); },
                   [&](const SoftwareUpgrade& upgrade) {
                       emit upgradeWanted(upgrade.software, upgrade.version);
                   },
                   [&](const ManualCommand&) { showCommand(listed, fix); }},
        *fix.action);
}

void FixActions::changeSetting(const SettingChange& change, const QString& title) {
    QString answer;
    if (!change.question.isEmpty()) {
        LineDialog dialog(title, change.question, m_window);
        dialog.line->setPlaceholderText(tr("For example: %1").arg(change.value));
        answer = dialog.ask(tr("Save"));
        if (answer.isEmpty())
            return;
    }
    const Result<> saved = m_workspace.repositories().configure(
        [&](const Configuration& now) { return withChange(now, change, answer); });
    if (!saved)
        emit failed(saved.error());
}

void FixActions::provideSource(const SourceProvision& source, const QString& host) {
    const QString path = QFileDialog::getOpenFileName(m_window, source.name);
    if (Builds* builds = m_hosts.named(host); builds && !path.isEmpty())
        builds->provide(source.name, path);
}

void FixActions::provideInclude(const IncludeProvision& include, const QString& title) {
    const QString path = QFileDialog::getOpenFileName(m_window, QString(title).remove(u'…'));
    if (path.isEmpty())
        return;
    if (const Result<QString> kept = keepSavedCopy(path, include.sha256))
        m_workspace.reload();
    else
        emit failed(kept.error());
}

void FixActions::showCommand(const ListedProblem& listed, const Fix& fix) {
    LineDialog dialog(
        fix.title, tr("%1\n\nRun this command, and then check again.").arg(listed.problem.message),
        m_window);
    dialog.line->setText(fix.command);
    dialog.line->setReadOnly(true);
    dialog.line->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    connect(dialog.buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole),
            &QPushButton::clicked, this,
            [&] { QGuiApplication::clipboard()->setText(fix.command); });
    dialog.buttons->addButton(tr("Check Again"), QDialogButtonBox::AcceptRole);
    dialog.buttons->addButton(QDialogButtonBox::Close);
    if (dialog.exec() == QDialog::Accepted && m_hosts.named(listed.host))
        m_hosts.named(listed.host)->host().reconnect();
}

} // namespace cairn::ui
