#include "core/workspace/queries/impact.h"

#include "core/base/lists.h"

namespace cairn {

Dependents dependentsAmongThoseLike(const RecipeFile& recipe, const Snapshot& snapshot) {
    Dependents dependents;
    const auto isAlike = [&](const RecipeFile& file) {
        return snapshot.areOfOneKind(recipe, file);
    };
    for (const auto& repository : snapshot.catalog().repositories()) {
        snapshot.describeAll(filtered(snapshot.recipesIn(repository), isAlike),
                             Ecosystem::Detail::Needs, [&](const QList<Result<Recipe>>& batch) {
                                 for (const Result<Recipe>& read : batch) {
                                     if (read)
                                         dependents.add(*read);
                                 }
                             });
    }
    return dependents;
}

} // namespace cairn
