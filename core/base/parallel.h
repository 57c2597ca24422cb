#pragma once

#include <QtTypes>

#include <functional>

namespace cairn {

/// Calls `work` with each number below `count`, on up to `threads` threads, and waits for them. The
/// calling thread is one of them.
void inParallel(qsizetype count, qsizetype threads, const std::function<void(qsizetype)>& work);

} // namespace cairn
