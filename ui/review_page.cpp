#include "ui/review_page.h"

#include "core/base/text.h"
#include "core/graph/version_changes.h"
#include "core/host/transfer.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/moves.h"
#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/look.h"
#include "ui/shared/places.h"
#include "ui/shared/status.h"
#include "ui/shared/table_model.h"
#include "ui/version_table.h"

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
namespace {

TableModel::Row rowOfProblem(const Problem& problem) {
    return {{},
            markOf(problem.severity),
            {placeName(problem.location), problem.message},
            toText(problem)};
}

} // namespace

ReviewPage::ReviewPage(Workspace& workspace, TickedHosts& hosts, Proposals& proposals)
    : m_workspace(workspace),
      m_hosts(hosts),
      m_proposals(proposals),
      m_summary(plainLabel()),
      m_builds(plainLabel()),
      m_progress(new QProgressBar),
      m_wholeStack(new QCheckBox(tr("The whole stack"))),
      m_apply(new QPushButton(tr("Apply"))),
      m_takeNewest(new QPushButton(tr("Take the Newest That Works"))),
      m_diff(new DiffView(tr("Diff"))),
      m_versions(new VersionTable),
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
    QWidget* panes =
        split(Qt::Horizontal, split(Qt::Vertical, m_versions, 1, effects, 1), 1, m_diff, 1);
    fill(this,
         {block({heading(tr("Review the change"), Heading::Title), m_summary, m_builds}),
          bar({m_apply, discard, m_takeNewest, m_wholeStack, m_progress, nullptr}), rule(), panes},
         panes);

    const auto* key = new QShortcut(tr("Ctrl+Return"), m_apply, m_apply, &QPushButton::click);
    m_apply->setToolTip(key->key().toString(QKeySequence::NativeText));
    setFocusProxy(effects);
    connect(&proposals, &Proposals::changed, this, &ReviewPage::refresh);
    connect(m_wholeStack, &QCheckBox::clicked, this, &ReviewPage::proposeMove);
    connect(m_versions, &VersionTable::versionChosen, this, &ReviewPage::chooseVersion);
    connect(m_versions, &VersionTable::leftOutChanged, this, &ReviewPage::leaveOut);
    connect(m_takeNewest, &QPushButton::clicked, this, &ReviewPage::takeNewest);
    connect(m_apply, &QPushButton::clicked, &proposals, &Proposals::apply);
    connect(discard, &QPushButton::clicked, &proposals, &Proposals::discard);
}

void ReviewPage::changeToolchain(const QString& toolchain) {
    const Document* stack = m_workspace.stack();
    const bool inStack =
        stack && stack == m_workspace.subject() && !m_workspace.selectedNode().isEmpty();
    startMove(ToolchainChange{{m_workspace.selection()->file()},
                              toolchain,
                              inStack ? std::optional(stack->file()) : std::nullopt},
              inStack);
}

void ReviewPage::moveStack(const QString& toolchain) {
    const RecipeFile stack = m_workspace.stack()->file();
    startMove(ToolchainChange{{stack}, toolchain, stack}, false);
}

void ReviewPage::upgrade(const QString& software, const QString& version) {
    if (const Document* subject = m_workspace.subject())
        startMove(UpgradeOf{subject->file(), {{software, version}}}, false);
}

void ReviewPage::startMove(Move move, bool offersWholeStack) {
    m_move = std::move(move);
    m_wholeStack->setChecked(false);
    m_wholeStack->setVisible(offersWholeStack);
    m_versions->display({});
    proposeMove();
}

void ReviewPage::chooseVersion(const QString& key, const QString& version) {
    auto* change = std::get_if<ToolchainChange>(&m_move);
    if (change && version.isEmpty())
        change->versions.remove(key);
    else
        std::visit([&](auto& move) { move.versions[key] = version; }, m_move);
    proposeMove();
}

void ReviewPage::takeNewest() {
    for (QString& version : std::get<UpgradeOf>(m_move).versions)
        version.clear();
    proposeMove();
}

void ReviewPage::leaveOut(const QString& key, bool isLeftOut) {
    auto& change = std::get<ToolchainChange>(m_move);
    change.leftOut.removeAll(key);
    change.versions.remove(key);
    if (isLeftOut)
        change.leftOut.append(key);
    proposeMove();
}

/// Downloads get a connection of their own, which Discard can end.
void ReviewPage::proposeMove() {
    Move move = m_move;
    if (auto* change = std::get_if<ToolchainChange>(&move); change && m_wholeStack->isChecked())
        change->targets = {*change->stack};
    m_proposals.preview([move, host = m_hosts.chosen().host().host(),
                         local = m_workspace.repositories().configuration().localHost()](
                            const Author& author, const std::stop_token& stop) {
        const auto own = openHost(author.snapshot(), local, local.tree.sourceFolders);
        const std::stop_callback abandon(stop, [&] { own->here().agent().abandon(); });
        const auto digests = [&](const Source& source) {
            return digestOf(source, own->here(), host.get());
        };
        if (const auto* upgrade = std::get_if<UpgradeOf>(&move))
            return upgradeSoftware(author, upgrade->target, upgrade->versions, digests);
        return moveToToolchain(author, std::get<ToolchainChange>(move), digests);
    });
}

void ReviewPage::propose(const Proposals::Request& request) {
    m_move = {};
    m_wholeStack->hide();
    m_versions->display({});
    m_proposals.preview(request);
}

/// The versions stay in view until there are new ones, so that a refused choice can be changed.
void ReviewPage::refresh() {
    const std::optional<Result<Preview>>& result = m_proposals.result();
    m_planning.cancel();
    m_builds->setText(" "); // The line keeps its height, so that Apply does not move.
    m_progress->setVisible(!result);
    m_takeNewest->hide();
    m_apply->setEnabled(result && *result && !(*result)->proposal.drafts.isEmpty());
    if (result)
        return *result ? display(**result) : displayRefusal(result->error());
    m_summary->setText(" ");
    m_model->setRows({});
    m_diff->setMessage(tr("Working it out…"));
}

void ReviewPage::displayRefusal(const Problem& refusal) {
    m_summary->setText(" ");
    m_diff->setMessage(refusal.message);
    const auto* upgrade = std::get_if<UpgradeOf>(&m_move);
    m_takeNewest->setVisible(upgrade && !upgrade->versions.first().isEmpty());
    QList<TableModel::Row> rows;
    if (!refusal.location.file.isEmpty())
        rows.append(rowOfProblem(refusal));
    for (const Note& note : refusal.related)
        rows.append(rowOfProblem({{}, note.message, note.location, Severity::Hint}));
    m_model->setRows(rows);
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
    m_versions->display(preview.proposal.versions, std::holds_alternative<ToolchainChange>(m_move));
    QList<TableModel::Row> rows = mapped(problems, rowOfProblem);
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
    if (std::holds_alternative<UpgradeOf>(m_move)) {
        for (const Node& node : rebuildsBetween(before, preview.resolution.graph, drafts))
            rows.append({{}, Mark::ToDo, {tr("To rebuild"), node.module}, node.module});
    }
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
    m_planning.run([this, hosts, preview](const Background::Turn& turn) {
        QStringList costs;
        for (const auto& [name, host] : hosts) {
            const auto count = host ? countBuildsOn(*host, preview, turn.stop) : failure({}, {});
            costs.append(count ? tr("%1 on %2").arg(counted(*count, tr("build")), name)
                               : tr("no answer from %1").arg(name));
        }
        turn.publish([=, this] { m_builds->setText(tr("It leaves %1.").arg(costs.join(", "))); });
    });
}

} // namespace cairn::ui
