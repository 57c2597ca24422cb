#include "ui/shared/form/form_field.h"

#include "ui/shared/look.h"

#include <QLabel>

#include <ranges>

namespace cairn::ui {

void FormField::forward(const FormField* inner) {
    connect(inner, &FormField::typingChanged, this, &FormField::typingChanged);
    connect(inner, &FormField::typingPaused, this, &FormField::typingPaused);
    connect(inner, &FormField::changeWanted, this, &FormField::changeWanted);
    connect(inner, &FormField::placeChosen, this, &FormField::placeChosen);
    connect(inner, &FormField::refusalShown, this, &FormField::refusalShown);
}

void FormField::showRefusal(QLabel* label, const QString& refusal) {
    label->setText(refusal.isEmpty() ? QString() : tr("Not written. %1").arg(refusal));
    label->setMinimumWidth(1); // A long word must not widen the form.
    label->setHidden(refusal.isEmpty());
    if (refusal.isEmpty())
        return;
    setBackground(label, QPalette::WindowText, colourOf(Mark::Error));
    emit refusalShown();
}

bool holdsPlace(const Location& own, const Location& place) {
    return own.file == place.file && own.span.begin <= place.span.begin &&
           place.span.begin < own.span.end;
}

bool startsOnLineOf(const Location& own, const Location& place) {
    return own.file == place.file && own.line == place.line && own.line > 0;
}

QList<QWidget*> tabStopsOf(const QWidget* page) {
    QList<QWidget*> stops;
    for (QWidget* next = page->nextInFocusChain(); next != page; next = next->nextInFocusChain()) {
        if (page->isAncestorOf(next) && (next->focusPolicy() & Qt::TabFocus) && !next->focusProxy())
            stops.append(next);
    }
    return stops;
}

void chainTabStops(const QList<QWidget*>& stops) {
    for (const auto& [first, second] : stops | std::views::pairwise)
        QWidget::setTabOrder(first, second);
}

} // namespace cairn::ui
