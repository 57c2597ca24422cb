#pragma once

#include "core/model/authoring.h"

namespace cairn {

/// The software that a key of VersionChoices names.
inline QString softwareIn(const QString& key) {
    return key.section('/', 0, 0);
}

/// True if a key of VersionChoices names this version of this software.
inline bool keyNames(const QString& key, const QString& software, const QString& version) {
    return key == software || key == software + '/' + version;
}

/// Software to move to other versions, throughout the graph of some targets.
struct Upgrade {
    QList<RecipeFile> targets;
    VersionChoices versions;
    Graph graph; ///< The graph of the targets now. What no root leads to is left alone.

    Result<RecipeDestination> destination; ///< It matters only if a recipe has to be written.
    DigestLookup digests;

    /// Returns drafts that copy a recipe to the destination, with the recipe itself first.
    std::function<Result<QList<Draft>>(const RecipeFile&)> copyOf;
};

/// Moves software to another version throughout a stack. Every call blocks.
class Upgrading {
public:
    virtual ~Upgrading() = default;

    /// For each name, the versions that the target's repositories have, newest first. Software
    /// that cannot be upgraded, such as a toolchain, has none.
    virtual QHash<QString, QStringList> versionsOf(const QStringList& software,
                                                   const RecipeFile& target,
                                                   const Context& context) const = 0;

    /// The versions to try if the user names none, newest first. `inUse` must not be empty.
    virtual QStringList newerVersions(const QString& software, const QStringList& inUse,
                                      const RecipeFile& target, const Context& context) const = 0;

    /// The caller has to check that the result resolves.
    virtual Result<Proposal> upgrade(const Upgrade& upgrade, const Context& context) const = 0;
};

} // namespace cairn
