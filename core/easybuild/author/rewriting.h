#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

struct Rewritten {
    QByteArray bytes;
    QStringList manualSteps; ///< One sentence for each change that the user must make by hand.

    /// Returns `manualSteps` as warnings about the file that `bytes` will be written to.
    Problems problemsIn(const RecipeFile& file) const;
};

/// Returns a recipe's text with a new identity, and with `wanted` as its dependencies. A value that
/// comes from a template or a variable keeps using it, and no other byte changes.
Rewritten rewritten(const Easyconfig& recipe, const Identity& identity,
                    const QList<Dependency>& wanted, EasyconfigLoader& loader);

/// True if the dependency uses the recipe's own version, as in `('UCX', version)`. The two are then
/// treated as one piece of software.
bool sharesItsVersion(const Easyconfig& recipe, const Dependency& dependency,
                      EasyconfigLoader& loader);

} // namespace cairn::easybuild
