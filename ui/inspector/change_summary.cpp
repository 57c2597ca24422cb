#include "ui/inspector/change_summary.h"

#include "ui/look.h"

namespace cairn::ui {
namespace {

constexpr qsizetype mostShown = 4;

QString linesOf(const Comparison& change, qsizetype limit) {
    QStringList lines;
    const auto add = [&](const QString& wording, const QStringList& items) {
        const QString shown = items.mid(0, limit).join(", ");
        if (limit >= 0 && items.size() > limit)
            lines.append(wording.arg(
                ChangeSummary::tr("%1 and %2 more").arg(shown).arg(items.size() - limit)));
        else if (!items.isEmpty())
            lines.append(wording.arg(shown));
    };
    add(ChangeSummary::tr("Added: %1"), change.added);
    add(ChangeSummary::tr("Removed: %1"), change.removed);
    add(ChangeSummary::tr("Changed: %1"), change.changed);
    return lines.join('\n');
}

} // namespace

ChangeSummary::ChangeSummary() {
    setAccessibleName(tr("What the last change did to the graph"));
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
    setContentsMargins(10, 6, 8, 6);
    setStyleSheet("cairn--ui--ChangeSummary { background: rgba(60, 140, 220, 40); }");
    hide();
}

void ChangeSummary::display(const Comparison& change) {
    setText(linesOf(change, mostShown));
    setToolTip(plainTip(linesOf(change, -1)));
    setVisible(!change.isEmpty());
}

} // namespace cairn::ui
