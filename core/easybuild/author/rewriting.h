#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

struct Rewritten {
    QByteArray bytes;
    QStringList leftToDo; ///< A sentence for each thing that the recipe computes.

    /// Those sentences as warnings about the file that gets the bytes.
    Problems problemsIn(const RecipeFile& file) const;
};

/// A recipe's text with another identity, and with `wanted` in the place of its dependencies. What
/// follows from a template or a variable goes on doing so, and no other byte changes.
Rewritten rewritten(const Easyconfig& recipe, const Identity& identity,
                    const QList<Dependency>& wanted, EasyconfigLoader& loader);

/// True for `('UCX', version)`, which makes the two one piece of software.
bool sharesItsVersion(const Easyconfig& recipe, const Dependency& dependency,
                      EasyconfigLoader& loader);

} // namespace cairn::easybuild
