#pragma once

#include "core/base/result.h"

namespace cairn {

/// The seccomp program that a worker loads before it sees a recipe. It allows computing and
/// reading files. Every other system call fails with EPERM.
Result<QByteArray> sandboxFilter();

} // namespace cairn
