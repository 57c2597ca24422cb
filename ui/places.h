#pragma once

#include "core/base/problem.h"

namespace cairn::ui {

/// The title of a location's file, or "Spec" for text that is in no file.
QString fileTitle(const Location& location);

/// The same, with the line if there is one.
QString placeName(const Location& location);

} // namespace cairn::ui
