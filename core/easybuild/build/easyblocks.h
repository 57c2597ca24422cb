#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/easybuild/build/script.h"

namespace cairn::easybuild {

/// An easyblock that Cairn builds by itself.
struct Easyblock {
    enum class Kind {
        Compiled, ///< From sources, with the toolchain's compilers.
        Copied,   ///< From files that are ready to run.
        Empty,    ///< Nothing but a module.
    };

    QString name;
    Kind kind;
    void (*addSteps)(BuildRecipe& recipe, Job& job, Script& script);

    static const QList<Easyblock>& all();
};

} // namespace cairn::easybuild
