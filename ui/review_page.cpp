#include "ui/review_page.h"

#include "core/base/text.h"
#include "core/workspace/queries/planning.h"
#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/look.h"
#include "ui/shared/places.h"
#include "ui/shared/status.h"
#include "ui/shared/table_model.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QTableView>
#include <QVBoxLayout>

namespace cairn::ui {

ReviewPage::ReviewPage(Workspace& workspace, TickedHosts& hosts, Proposals& proposals)
    : m_workspace(workspace),
      m_hosts(hosts),
      m_proposals(proposals),
      m_summary(plainLabel()),
      m_builds(plainLabel()),
      m_progress(new QProgressBar),
      m_wholeStack(new QCheckBox(tr("The whole stack"))),
      m_apply(new QPushButton(tr("Apply"))),
      m_diff(new DiffView(tr("Diff"))),
      m_model(new TableModel({tr("Effect"), tr("On what")}, this)) {
    m_summary->setAccessibleName(tr("Summary of the preview"));
    m_builds->setAccessibleName(tr("Builds that it costs"));
    m_progress->setRange(0, 0);
    m_progress->setMaximumWidth(100);
    QTableView* effects = plainTable(tr("Effects of the change"));
    effects->setModel(m_model);
    effects->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    auto* discard = new QPushButton(tr("Discard"));
    makePrimary(m_apply);
    QWidget* panes = split(Qt::Horizontal, effects, 2, m_diff, 3);
    fill(this,
         {block({heading(tr("Review the change"), Heading::Title), m_summary, m_builds}),
          bar({m_apply, discard, m_wholeStack, m_progress, nullptr}), rule(), panes},
         panes);

    const auto* key = new QShortcut(tr("Ctrl+Return"), m_apply, m_apply, &QPushButton::click);
    m_apply->setToolTip(key->key().toString(QKeySequence::NativeText));
    setFocusProxy(effects);
    connect(&proposals, &Proposals::changed, this, &ReviewPage::refresh);
    connect(m_wholeStack, &QCheckBox::clicked, this, &ReviewPage::proposeChange);
    connect(m_apply, &QPushButton::clicked, &proposals, &Proposals::apply);
    connect(discard, &QPushButton::clicked, &proposals, &Proposals::discard);
}

void ReviewPage::changeToolchain(const QString& toolchain) {
    const Document* stack = m_workspace.stack();
    const bool inStack =
        stack && stack == m_workspace.subject() && !m_workspace.selectedNode().isEmpty();
    m_change = {{m_workspace.selection()->file()},
                toolchain,
                inStack ? std::optional(stack->file()) : std::nullopt};
    m_wholeStack->setChecked(false);
    proposeChange();
}

void ReviewPage::moveStack(const QString& toolchain) {
    m_change = {{m_workspace.stack()->file()}, toolchain, m_workspace.stack()->file()};
    proposeChange();
    m_wholeStack->hide();
}

void ReviewPage::proposeChange() {
    ToolchainChange change = m_change;
    if (m_wholeStack->isChecked() && change.stack)
        change.targets = {*change.stack};
    propose([change](const Author& author, const std::stop_token&) { return author.bump(change); });
    m_wholeStack->setVisible(change.stack.has_value());
}

void ReviewPage::propose(const Proposals::Request& request) {
    m_wholeStack->hide();
    m_proposals.preview(request);
}

void ReviewPage::refresh() {
    const std::optional<Result<Preview>>& result = m_proposals.result();
    m_planning.cancel();
    m_builds->setText(" "); // The line keeps its height, so that Apply does not move.
    m_progress->setVisible(!result);
    m_apply->setEnabled(result && *result && !(*result)->proposal.drafts.isEmpty());
    if (result && *result)
        return display(**result);
    m_summary->setText(" ");
    m_model->setRows({});
    m_diff->setMessage(result ? result->error().message : tr("Working it out…"));
}

void ReviewPage::display(const Preview& preview) {
    const Problems& problems = preview.resolution.problems;
    const QList<Draft>& drafts = preview.proposal.drafts;
    const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    m_summary->setText(
        tr("%1: %2. The result has %3, and %4.")
            .arg(preview.proposal.title, counted(drafts.size(), tr("file")),
                 counted(preview.resolution.graph.nodes.size(), tr("module")),
                 errors == 0 ? tr("no errors in its recipes") : counted(errors, tr("error"))));
    m_diff->display(preview.diff, tr("Nothing has to change."));
    QList<TableModel::Row> rows = mapped(problems, [](const Problem& problem) {
        return TableModel::Row{{},
                               markOf(problem.severity),
                               {placeName(problem.location), problem.message},
                               toText(problem)};
    });
    const Document* subject = m_workspace.subject();
    const bool isOfGraph = subject && (subject != m_workspace.stack() ||
                                       preview.proposal.targets.contains(subject->file()));
    const Graph before = isOfGraph ? m_workspace.resolution().graph : preview.resolution.graph;
    for (const Comparison::Mark& change :
         Comparison::of(before, preview.resolution.graph).largestFirst())
        rows.append({{},
                     statusOf(change.kind).mark,
                     {statusOf(change.kind).text, change.text},
                     change.text});
    const auto isError = [](const TableModel::Row& row) { return row.mark == Mark::Error; };
    const auto isRemark = [](const TableModel::Row& row) {
        return row.mark == Mark::Warning || row.mark == Mark::Hint;
    };
    std::ranges::stable_sort(
        rows, {}, [&](const auto& row) { return std::pair(!isError(row), isRemark(row)); });
    m_model->setRows(rows);
    if (errors == 0)
        countBuilds(preview);
}

void ReviewPage::countBuilds(const Preview& preview) {
    m_builds->setText(tr("Counting the builds…"));
    const auto hosts = mapped(m_hosts.all(), [](const Builds* builds) {
        return std::pair(builds->host().name(), builds->host().host());
    });
    m_planning.run([this, hosts, snapshot = preview.after,
                    targets = preview.proposal.targets](const Background::Turn& turn) {
        QStringList costs;
        for (const auto& [name, host] : hosts) {
            const auto plan =
                host ? planOn(*host, snapshot.withStop(turn.stop), targets, Rebuild::Nothing)
                     : failure({}, {});
            costs.append(plan ? tr("%1 on %2").arg(counted(plan->countToBuild(), tr("build")), name)
                              : tr("no answer from %1").arg(name));
        }
        turn.publish([=, this] { m_builds->setText(tr("It leaves %1.").arg(costs.join(", "))); });
    });
}

} // namespace cairn::ui
