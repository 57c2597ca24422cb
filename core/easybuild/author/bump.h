#pragma once

#include "core/easybuild/author/generation.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Returns the file in `destination` for a new recipe of this identity.
RecipeFile destinationFile(const RecipeDestination& destination, const Identity& identity);

/// Moves software into a toolchain generation, by choosing an existing recipe or deriving a new
/// recipe.
class Bump {
public:
    Bump(const Toolchain& top, RecipeDestination destination, EasyconfigLoader& loader);

    const Generation& generation() const { return m_generation; }

    /// Makes derived recipes depend on this identity instead of another version of the software.
    void prefer(const Identity& identity) { m_preferred.insert(identity.name, identity); }

    /// Returns the identity that a recipe will have after it is moved to the toolchain.
    Identity destinationOf(const Easyconfig& recipe, const Toolchain& toolchain) const;

    /// Derives a new recipe from exactly this recipe, and also any dependencies that are missing.
    Identity move(const Easyconfig& recipe, const Toolchain& toolchain);

    /// Returns the replacement for `old` in a recipe whose toolchain is `user`, or `old` itself if
    /// there is no replacement. If `system` is set, the replacement must use the system toolchain.
    Identity counterpartOf(const Identity& old, bool system, const Toolchain& user);

    /// The proposal lists each derived dependency before the recipes that need it.
    const Proposal& proposal() const { return m_proposal; }

    /// Returns the derived file for an identity, or else the existing file.
    std::optional<RecipeFile> fileOf(const Identity& identity) const;

private:
    void carryChecksums(const RecipeFile& copy, const Easyconfig& recipe);
    Dependency moved(const Dependency& dependency, const Easyconfig& recipe, const Toolchain& user);

    Generation m_generation;
    RecipeDestination m_destination;
    EasyconfigLoader& m_loader;
    QHash<QString, Identity> m_preferred;
    QMultiHash<QString, Identity> m_derived; ///< By the name of the software.
    Proposal m_proposal;
};

Result<Proposal> bump(const ToolchainChange& change, const RecipeDestination& destination,
                      EasyconfigLoader& loader);

/// Returns drafts that copy the patches beside a standalone recipe to the folder of `copy`. Patches
/// in the subfolders of a repository are not copied, because they are found in place.
QList<Draft> patchesFor(const RecipeFile& copy, const Easyconfig& recipe,
                        const EasyconfigLoader& loader);

/// The checksums.json beside a copy, if that lacks checksums which the recipe's own lists give.
QList<Draft> checksumListFor(const RecipeFile& copy, const Easyconfig& recipe,
                             const RecipeSource& source);

} // namespace cairn::easybuild
