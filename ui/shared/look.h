#pragma once

#include "core/base/problem.h"

#include <QColor>
#include <QIcon>
#include <QPalette>

class QAction;
class QLabel;
class QPushButton;
class QTabWidget;
class QTableView;
class QToolButton;
class QWidget;

/// The colours, icons and small widgets that every pane shares.
namespace cairn::ui {

/// A state, which always has a shape as well as a colour.
enum class Mark { Error, Warning, Hint, Done, ToDo, Active, Idle, Added, Removed, Changed };

Mark markOf(Severity severity);
QIcon iconOf(Mark mark);
QColor colourOf(Mark mark);

bool isDark();

/// The palette's text colour, faded towards its background. 1 is the text colour itself.
QColor faded(double strength);

/// For the outline of what is selected. The palette's highlight is too dim on a dark background.
QColor accentColour();

/// The translucent tint that ties a field of a form to its lines in the text.
QColor markerColour();

/// One of the bundled icons, in the palette's text colour.
QIcon icon(const QString& name);

/// Text for a tool tip, where Qt would take what looks like markup for markup.
QString plainTip(const QString& text);

/// Text for a button, a tab or a menu, where Qt would take & for a shortcut.
QString plainTitle(QString text);

/// A label that wraps, and never reads its text as markup. A quiet one is for hints.
QLabel* plainLabel(const QString& text = {});
QLabel* quietLabel(const QString& text = {});

/// The type scale has these two sizes above that of plain text.
enum class Heading { Section, Title };
QLabel* heading(const QString& text = {}, Heading size = Heading::Section);

/// One line that asks for no room of its own, and ends in an ellipsis where there is none.
QLabel* clippedLabel();

QToolButton* iconButton(const QString& iconName, const QString& description);
QToolButton* textButton(const QString& text);

/// Shows the action's text, and hides with it.
QToolButton* actionButton(QAction* action);

/// Follows the action's text and state. A view has at most one button that is made primary.
QPushButton* pushButton(QAction* action);
void makePrimary(QWidget* button);

/// These leave the other colours to follow the window's. A style sheet would freeze them.
void setBackground(QWidget* widget, QPalette::ColorRole role, const QColor& colour);
void tint(QWidget* widget);

QTabWidget* plainTabs();

/// Whole rows, no grid, no row numbers.
QTableView* plainTable(const QString& accessibleName);
void makePlain(QTableView* table, const QString& accessibleName);

} // namespace cairn::ui
