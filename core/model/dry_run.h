#pragma once

#include "core/base/files.h"

#include <QHash>
#include <QJsonObject>

namespace cairn {

/// Has the host's eb read the recipes of a graph. A site's hooks and its naming scheme are
/// Python programs, so only eb can say what they make of a recipe.
struct DryRun {
    QString script; ///< Shell, which runs in a folder that holds `files`. It is given recipes.
    Files files;
    QHash<QString, QByteArray> recipes; ///< The content id of each file in `recipes/`, by its name.
};

struct DryRunAnswer {
    struct Module {
        QString level;
        QString name; ///< With its level.
    };

    QHash<QByteArray, Module> modules; ///< By the content id of the recipe.

    /// The lists of dependencies of each recipe that a hook changes, by its content id.
    QHash<QByteArray, QJsonObject> hooked;

    QString fault; ///< Why eb stopped, if it did. `hooked` then has the recipes that it had read.
};

} // namespace cairn
