#pragma once

#include "core/easybuild/author/generation.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Where the new recipe of this identity goes.
RecipeFile placeOn(const RecipeDestination& destination, const Identity& identity);

/// Brings software into a generation: by choosing a recipe that is there, or by deriving one.
class Bump {
public:
    Bump(const Toolchain& top, RecipeDestination destination, EasyconfigLoader& loader);

    const Generation& generation() const { return m_generation; }

    /// Has all that is derived depend on this, and on no other version of it.
    void prefer(const Identity& identity) { m_preferred.insert(identity.name, identity); }

    /// What a recipe will be when it has been moved.
    Identity destinationOf(const Easyconfig& recipe, const Toolchain& toolchain) const;

    /// Derives a recipe from this very one, and whatever that needs.
    Identity move(const Easyconfig& recipe, const Toolchain& toolchain);

    /// What takes the place of `old` for a user of toolchain `user`. It stays as it is if nothing
    /// can. With `system`, that has to be of the system toolchain.
    Identity counterpartOf(const Identity& old, bool system, const Toolchain& user);

    /// Dependencies before what needs them.
    const Proposal& proposal() const { return m_proposal; }

    /// The file that is derived for an identity, or else the one that exists.
    std::optional<RecipeFile> fileOf(const Identity& identity) const;

private:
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

/// Copies of the patches that lie beside a loose recipe, for one in another folder. Those in the
/// folders of a repository are found where they are.
QList<Draft> patchesFor(const RecipeFile& copy, const Easyconfig& recipe,
                        const EasyconfigLoader& loader);

} // namespace cairn::easybuild
