#pragma once

#include <QList>
#include <QSplitter>

namespace cairn::ui {

/// The one spacing scale, in pixels.
inline constexpr int smallGap = 4;
inline constexpr int gap = 8;
inline constexpr int largeGap = 16;

/// Widgets side by side, with gaps and a margin. `wide` takes the spare room, and so does a null
/// part.
QWidget* bar(const QList<QWidget*>& parts, const QWidget* wide = nullptr);

/// Lays widgets out from the top of `owner`, with no gaps. `tall` takes the spare room.
void fill(QWidget* owner, const QList<QWidget*>& parts, const QWidget* tall);
QWidget* column(const QList<QWidget*>& parts, const QWidget* tall);

/// Widgets below each other, with small gaps and a margin, as in the head of a page.
QWidget* block(const QList<QWidget*>& parts);

/// Two panes that share the room in the ratio of their weights.
QSplitter* split(Qt::Orientation direction, QWidget* first, int firstWeight, QWidget* second,
                 int secondWeight);

/// A hairline between two parts of a column.
QWidget* rule();

} // namespace cairn::ui
