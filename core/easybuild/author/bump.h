#pragma once

#include "core/easybuild/author/derivation.h"

namespace cairn::easybuild {

/// Moves software into a toolchain generation, by choosing an existing recipe or deriving a new
/// recipe.
class Bump {
public:
    /// A recipe to derive from, and what it is to become.
    struct Target {
        const Easyconfig* recipe;
        Toolchain toolchain;
        QString version; ///< If this is empty, the recipe keeps or follows a version by itself.
    };

    Bump(const Toolchain& top, RecipeDestination destination, EasyconfigLoader& loader,
         const VersionChoices& chosen = {});

    const Generation& generation() const { return m_generation; }
    const Derivation& derivation() const { return m_derivation; }

    /// These make derived recipes depend on an identity, or on the result of a target, instead of
    /// another version of the software.
    void prefer(const Identity& identity) { m_preferred.insert(identity.name, identity); }
    void prefer(const Target& target) { m_targets[target.recipe->identity.name].append(target); }

    /// The version that the recipe has in the generation. That is its own version, unless it shares
    /// its version with a dependency.
    QString versionOf(const Easyconfig& recipe, const Toolchain& toolchain);

    /// Derives a new recipe from exactly this recipe, and also any dependencies that are missing.
    Identity move(const Target& target);

    /// Returns the replacement for a dependency, or Need::old if there is no replacement.
    Identity counterpartOf(Need need);

private:
    std::optional<Identity> preferredFor(const Need& need);

    Generation m_generation;
    Derivation m_derivation;
    EasyconfigLoader& m_loader;
    QHash<QString, Identity> m_preferred;
    QHash<QString, QList<Target>> m_targets;
    QHash<QString, Identity> m_moved; ///< By a target's file, toolchain and version.
};

Result<Proposal> bump(const ToolchainChange& change, const RecipeDestination& destination,
                      EasyconfigLoader& loader);

} // namespace cairn::easybuild
