#include "ui/authoring/preview_page.h"

#include "core/base/text.h"
#include "ui/diff_view.h"
#include "ui/look.h"
#include "ui/places.h"
#include "ui/table_model.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QTableView>
#include <QVBoxLayout>

namespace cairn::ui {
namespace {

constexpr int mostRowsInView = 4;

} // namespace

PreviewPage::PreviewPage(Workspace& workspace, Proposals& proposals)
    : m_workspace(workspace),
      m_proposals(proposals),
      m_summary(plainLabel()),
      m_progress(new QProgressBar),
      m_wholeStack(new QCheckBox(tr("The whole stack"))),
      m_apply(new QPushButton(tr("Apply"))),
      m_diff(new DiffView(tr("Diff"))),
      m_model(new TableModel({tr("Problem"), tr("Place")}, this)),
      m_problems(plainTable(tr("Problems of the preview"))) {
    m_summary->setAccessibleName(tr("Summary of the preview"));
    m_progress->setRange(0, 0);
    m_progress->setMaximumWidth(100);
    m_problems->setModel(m_model);
    m_problems->horizontalHeader()->hide();
    m_problems->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* discard = new QPushButton(tr("Discard"));

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 4, 4);
    top->setSpacing(6);
    top->addWidget(m_summary, 1);
    for (QWidget* widget : QList<QWidget*>{m_progress, m_wholeStack, m_apply, discard})
        top->addWidget(widget);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_problems);
    layout->addWidget(m_diff, 1);

    const auto* key = new QShortcut(tr("Ctrl+Return"), m_apply, m_apply, &QPushButton::click);
    m_apply->setToolTip(key->key().toString(QKeySequence::NativeText));
    setFocusProxy(m_apply);
    connect(&proposals, &Proposals::changed, this, &PreviewPage::refresh);
    connect(m_wholeStack, &QCheckBox::clicked, this, &PreviewPage::proposeChange);
    connect(m_apply, &QPushButton::clicked, &proposals, &Proposals::apply);
    connect(discard, &QPushButton::clicked, &proposals, &Proposals::discard);
}

void PreviewPage::changeToolchain(const QString& toolchain) {
    const Document* stack = m_workspace.stack();
    const bool inStack = stack && stack == m_workspace.subject();
    m_change = {{m_workspace.selection()->file()},
                toolchain,
                inStack ? std::optional(stack->file()) : std::nullopt};
    m_wholeStack->setChecked(false);
    proposeChange();
}

void PreviewPage::moveStack(const QString& toolchain) {
    m_change = {{m_workspace.selection()->file()}, toolchain, m_workspace.stack()->file()};
    m_wholeStack->setChecked(true);
    proposeChange();
}

void PreviewPage::proposeChange() {
    ToolchainChange change = m_change;
    if (m_wholeStack->isChecked() && change.stack)
        change.targets = {*change.stack};
    propose([change](const Author& author, const std::stop_token&) { return author.bump(change); });
    m_wholeStack->setVisible(change.stack.has_value());
}

void PreviewPage::propose(const Proposals::Request& request) {
    m_wholeStack->hide();
    m_proposals.preview(request);
    emit wanted();
}

void PreviewPage::refresh() {
    const std::optional<Result<Preview>>& result = m_proposals.result();
    m_progress->setVisible(!result);
    m_apply->setEnabled(result && *result && !(*result)->proposal.drafts.isEmpty());
    if (result && *result)
        return display(**result);
    m_summary->clear();
    m_problems->hide();
    m_diff->setMessage(result ? toText(result->error()) : tr("Working it out…"));
}

void PreviewPage::display(const Preview& preview) {
    const Problems& problems = preview.resolution.problems;
    const QList<Draft>& drafts = preview.proposal.drafts;
    const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    m_summary->setText(tr("%1: %2. The result has %3, and %4.")
                           .arg(preview.proposal.title, counted(drafts.size(), tr("file")),
                                counted(preview.resolution.graph.nodes.size(), tr("module")),
                                errors == 0 ? tr("no errors") : counted(errors, tr("error"))));
    m_diff->display(preview.diff, tr("Nothing has to change."));
    m_model->setRows(mapped(problems, [&](const Problem& problem) {
        return TableModel::Row{{},
                               markOf(problem.severity),
                               {problem.message, shortPlace(problem.location, fontMetrics())},
                               toText(problem)};
    }));
    m_problems->setVisible(!problems.isEmpty());
    m_problems->setFixedHeight(m_problems->verticalHeader()->defaultSectionSize() *
                               std::min(m_model->rowCount(), mostRowsInView));
}

} // namespace cairn::ui
