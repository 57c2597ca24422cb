#include "ui/changes/culprit_pane.h"

#include "ui/shared/arrange.h"
#include "ui/shared/diff_view.h"
#include "ui/shared/look.h"
#include "ui/shared/progress_strip.h"

#include <QLabel>

namespace cairn::ui {

CulpritPane::CulpritPane(Bisection& bisection)
    : m_bisection(bisection),
      m_progress(new ProgressStrip(tr("Cancel the search"))),
      m_summary(plainLabel()),
      m_diff(new DiffView(tr("Diff of the commit"))) {
    m_summary->setAccessibleName(tr("The commit that was found"));
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    fill(this, {bar({m_summary, m_progress}, m_summary), m_diff}, m_diff);

    connect(&bisection, &Bisection::changed, this, &CulpritPane::refresh);
    connect(&bisection, &Bisection::progress, this, [this](int done, int total) {
        m_progress->report(tr("Commit %1 of about %2").arg(done).arg(total), done, total);
    });
    connect(m_progress, &ProgressStrip::stopWanted, &bisection, &Bisection::cancel);
    hide();
}

void CulpritPane::refresh() {
    const std::optional<Result<Culprit>>& result = m_bisection.result();
    setVisible(result || m_bisection.isBusy());
    m_progress->report(m_bisection.isBusy() ? tr("Comparing both ends") : QString(), 0, 0);
    if (!result || !*result) {
        m_summary->setText(result ? tr("No commit was found.") : tr("Looking for the commit…"));
        m_diff->setMessage(result ? result->error().message
                                  : tr("Cairn solves the stack at one commit after another. "
                                       "Nothing is checked out or built."));
        return;
    }
    m_summary->setText((*result)->toLines().join('\n'));
    m_diff->display((*result)->diff, tr("The commit changes no text."));
}

} // namespace cairn::ui
