#pragma once

#include <QTextBlock>

/// A line folds the more deeply indented lines after it, which suits Python and YAML alike.
namespace cairn::ui {

bool canFold(const QTextBlock& line);
bool isFolded(const QTextBlock& line);
void fold(const QTextBlock& line);
void unfold(const QTextBlock& line);

/// The line itself if it can fold, or else the nearest one that would fold it. May be invalid.
QTextBlock foldAround(const QTextBlock& line);

/// Unfolds whatever hides the line.
void reveal(QTextBlock line);

} // namespace cairn::ui
