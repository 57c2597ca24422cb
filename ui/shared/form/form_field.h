#pragma once

#include "core/base/problem.h"

#include <QWidget>

class QLabel;

namespace cairn::ui {

/// A part of a form. It only asks for changes: what it shows always comes from the text.
class FormField : public QWidget {
    Q_OBJECT

public:
    /// Text takes effect when the user has not typed for this long.
    static constexpr int pauseMilliseconds = 400;

    /// Asks for the text that is being typed, as Enter would.
    virtual void finishTyping() = 0;

    /// Says how a request has ended. `refusal` is empty if the value was written. The key may be
    /// that of another field.
    virtual void takeAnswer(const QString& key, const QString& refusal) = 0;

signals:
    void typingChanged(bool typing);

    /// Text takes effect at each pause, though it may be unfinished.
    void typingPaused(const QString& key, const QString& text);
    void changeWanted(const QString& key, const QString& value);
    void placeChosen(const cairn::Location& location);
    void refusalShown();

protected:
    /// Makes the requests of a field inside this field its own.
    void forward(const FormField* inner);

    /// Hides the label if there is no refusal.
    void showRefusal(QLabel* label, const QString& refusal);
};

/// The two ways in which a place in the text can belong to a field or to a row.
bool holdsPlace(const Location& own, const Location& place);
bool startsOnLineOf(const Location& own, const Location& place);

/// The places at which Tab stops in a new part of a form, in order. Left to Qt, they would come
/// last in the whole window's order.
QList<QWidget*> tabStopsOf(const QWidget* page);
void chainTabStops(const QList<QWidget*>& stops);

} // namespace cairn::ui
