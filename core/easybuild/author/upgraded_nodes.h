#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/upgrading.h"

namespace cairn::easybuild {

/// The nodes of a graph that an upgrade gives another version.
struct UpgradedNodes {
    QHash<QString, QString> versions; ///< The new version, by the node's id.
    Problems hints;                   ///< One for each namesake that stays, with the reason.

    /// A name stands for all nodes of that software, except those on another line of releases and
    /// those that only bootstrap a compiler. Software that shares its version with a node, as in
    /// `('UCX', version)`, goes along. Refuses a toolchain.
    static Result<UpgradedNodes> of(const Upgrade& upgrade, EasyconfigLoader& loader);
};

} // namespace cairn::easybuild
