#include "core/workspace/queries/impact.h"

#include "core/base/lists.h"
#include "core/workspace/queries/recipes.h"

namespace cairn {

Dependents dependentsAmongThoseLike(const RecipeFile& recipe, const Snapshot& snapshot) {
    Dependents dependents;
    const auto isAlike = [&](const RecipeFile& file) {
        return &snapshot.ecosystemOf(file) == &snapshot.ecosystemOf(recipe);
    };
    for (const auto& repository : snapshot.catalog().repositories()) {
        describeAll(snapshot, filtered(recipesIn(snapshot, repository), isAlike),
                    RecipeFormat::Detail::Needs, [&](const QList<Result<Recipe>>& batch) {
                        for (const Result<Recipe>& read : batch) {
                            if (read)
                                dependents.add(*read);
                        }
                    });
    }
    return dependents;
}

} // namespace cairn
