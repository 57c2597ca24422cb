#pragma once

#include "core/model/option.h"

#include <functional>

class QWidget;

namespace cairn::ui {

/// Calls `take` with the value for the remedy's key. If the remedy has a question, the user is
/// asked first, and nothing is called if they decline or if `asker` is gone by then.
void askFor(const Remedy& remedy, QWidget* asker, const std::function<void(const QString&)>& take);

} // namespace cairn::ui
