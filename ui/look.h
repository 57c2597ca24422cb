#pragma once

#include "core/base/problem.h"

#include <QColor>
#include <QIcon>

class QLabel;
class QTableView;
class QToolButton;
class QWidget;

/// The colours, icons and small widgets that every pane shares.
namespace cairn::ui {

/// A state, which always has a shape as well as a colour.
enum class Mark { Error, Warning, Hint, Done, ToDo, Active, Idle };

Mark markOf(Severity severity);
QIcon iconOf(Mark mark);
QColor colourOf(Mark mark);

bool isDark();

/// The palette's text colour, faded towards its background. 1 is the text colour itself.
QColor faded(double strength);

/// The desktop theme's icon, or else the bundled one in the palette's text colour.
QIcon icon(const QString& name);

/// Text for a tool tip, where Qt would take what looks like markup for markup.
QString plainTip(const QString& text);

/// Text for a button, a tab or a menu, where Qt would take & for a shortcut.
QString plainTitle(QString text);

/// A label that wraps, and never reads its text as markup. A quiet one is for hints.
QLabel* plainLabel(const QString& text = {});
QLabel* quietLabel(const QString& text = {});

QToolButton* iconButton(const QString& iconName, const QString& description);

/// Whole rows, no grid, no row numbers.
QTableView* plainTable(const QString& accessibleName);

} // namespace cairn::ui
