#include "ui/hosts/rebuild_dialog.h"

#include "core/base/text.h"
#include "core/workspace/queries/rebuilding.h"

#include <QCheckBox>

namespace cairn::ui {

RebuildDialog::RebuildDialog(Workspace& workspace, Builds& builds, QStringList modules,
                             QWidget* parent)
    : ActionPreview(modules.isEmpty() ? tr("Rebuild What Is Out of Date") : tr("Rebuild"),
                    {tr("Module"), tr("Action"), tr("Why")}, tr("&Rebuild"), parent),
      m_workspace(workspace),
      m_host(builds.host().host()),
      m_modules(std::move(modules)),
      m_dependents(addOption(tr("Also the &dependents"))) {
    m_dependents->setHidden(m_modules.isEmpty());
    connect(this, &QDialog::accepted, &builds, [this, &builds] {
        if (builds.host().host() == m_host)
            builds.startPlanned(m_plan);
    });
    ask();
}

void RebuildDialog::ask() {
    showMessage(tr("Planning…"));
    RebuildRequest request{m_modules, m_dependents->isChecked(), {}};
    if (m_workspace.subject())
        request.stack = m_workspace.subject()->file();
    m_asking.run([this, request, host = m_host,
                  make = m_workspace.snapshotMaker()](const Background::Turn& turn) {
        const Snapshot snapshot = make().withStop(turn.stop);
        const Result<Plan> plan =
            request.modules.isEmpty() && request.stack
                ? planOn(*host, snapshot, {*request.stack}, Rebuild::OutOfDate)
                : planRebuild(*host, snapshot, request);
        turn.publish([this, plan] {
            if (plan)
                showPlan(*plan);
            else
                showMessage(plan.error().message);
        });
    });
}

void RebuildDialog::showPlan(const Plan& plan) {
    m_plan = plan;
    const auto row = [](const PlannedNode& node) {
        return TableModel::Row{
            node.id, Mark::ToDo, {node.module, nameOf(node.action), node.reason}, node.reason};
    };
    const Problem* error = firstError(plan.problems);
    QStringList sentences = mapped(plan.problems, &Problem::message);
    sentences.prepend(tr("%1, in this order.").arg(counted(plan.countToBuild(), tr("build"))));
    showAnswer(mapped(filtered(plan.nodes, &PlannedNode::runs), row),
               error ? error->message : sentences.join('\n'), !error && !plan.jobs.isEmpty());
}

} // namespace cairn::ui
