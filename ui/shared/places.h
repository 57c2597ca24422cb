#pragma once

#include "core/base/problem.h"

#include <QFontMetrics>

namespace cairn::ui {

/// The title of a location's file, or "Spec" for text that is in no file.
QString fileTitle(const Location& location);

/// The same, with the line if there is one.
QString placeName(const Location& location);

/// In average characters.
inline constexpr int placeWidth = 34;

/// The same within `placeWidth`. The name gives way, so that the line is always in view.
QString shortPlace(const Location& location, const QFontMetrics& metrics);

} // namespace cairn::ui
