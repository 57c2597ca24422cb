#include "ui/stack/change_summary.h"

#include "core/base/text.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"
#include "ui/shared/status.h"

namespace cairn::ui {
namespace {

constexpr qsizetype mostShown = 4;
constexpr qsizetype mostInTip = 60;

QString linesOf(const QList<Comparison::Mark>& changes) {
    return mapped(changes,
                  [](const Comparison::Mark& mark) {
                      return statusOf(mark.kind).text + ": " + mark.text;
                  })
        .join('\n');
}

} // namespace

ChangeSummary::ChangeSummary() {
    setAccessibleName(tr("What the last change did to the graph"));
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
    setContentsMargins(gap, gap, gap, gap);
    tint(this);
    hide();
}

void ChangeSummary::display(const Comparison& change) {
    const QList<Comparison::Mark> changes = change.largestFirst();
    const qsizetype rest = changes.size() - mostShown;
    setText(linesOf(changes.mid(0, mostShown)) +
            (rest > 0 ? '\n' + tr("And %1").arg(counted(rest, tr("smaller change"))) : QString()));
    setToolTip(plainTip(linesOf(changes.mid(0, mostInTip))));
    setVisible(!change.isEmpty());
}

} // namespace cairn::ui
