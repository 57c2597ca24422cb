#pragma once

#include "core/base/result.h"
#include "core/model/recipe.h"

namespace cairn {

/// A lock in the format of an ecosystem's own tool, and the file in which that tool looks for it.
struct ToolLock {
    RecipeFile file;
    QByteArray text;
};

/// An Analysis also derives from this class if its ecosystem's tool has locks of its own.
class ToolLockWriter {
public:
    virtual ~ToolLockWriter() = default;

    /// The analysis must be of one stack. Refuses a stack that has errors.
    virtual Result<ToolLock> toolLock() const = 0;
};

} // namespace cairn
