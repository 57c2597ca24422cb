#include "core/workspace/queries/fresh.h"

#include "core/spack/config/lock_file.h"

namespace cairn {

Snapshot withoutSpackLocks(Snapshot snapshot, const QList<RecipeFile>& targets) {
    for (const RecipeFile& target : targets) {
        if (target.isSpec)
            continue;
        const std::optional<RecipeFile> lock = spack::spackLockOf(target, snapshot.catalog());
        if (lock && target != *lock && snapshot.catalog().contains(*lock))
            snapshot = snapshot.withDraft(*lock, spack::SpackLock::empty());
    }
    return snapshot;
}

} // namespace cairn
