#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/proposal.h"

namespace cairn::easybuild {

/// A dependency that a moved recipe needs a replacement for.
struct Need {
    Identity old;
    bool system = false; ///< The replacement must use the system toolchain.
    Toolchain user;      ///< The toolchain of the recipe that needs it.
    QString version;     ///< If this is set, no other version will do.
};

/// A toolchain with its subtoolchains, and the dependency versions that their recipes agree on.
class Generation {
public:
    /// `chosen` has the user's versions, which come before those that the recipes agree on.
    Generation(Toolchain top, EasyconfigLoader& loader, VersionChoices chosen = {});

    /// Returns the lowest toolchain of this generation that offers what `old` offers, and that a
    /// recipe with the toolchain `user` may depend on.
    Toolchain counterpartOf(const Toolchain& old, const Toolchain& user) const;

    /// The version that the user has chosen for this software, or an empty string.
    QString chosenVersionOf(const Identity& old) const;

    /// True if the software with this identity can meet the need, whatever its suffix says.
    bool serves(const Identity& identity, const Need& need) const;

    /// The existing recipes that can meet the need, newest first. The first call reads every recipe
    /// of the generation. Upstream, a generation has about two thousand.
    QList<const Easyconfig*> candidatesFor(const Need& need) const;

    /// The candidate that most recipes of the generation use, or null.
    const Easyconfig* choiceFor(const Need& need) const;

    /// Returns the recipe to derive from when there is no candidate, or null. It prefers the needed
    /// version, then the same compiler, and then the latest earlier generation, or else the first
    /// later generation.
    const Easyconfig* bestOriginalFor(const Need& need) const;

    /// How many recipes of the generation depend on this identity.
    int usesOf(const Identity& identity) const;

private:
    QString updatedSuffix(const QString& suffix) const;
    QHash<QString, int> countUses() const;

    Toolchain m_top;
    EasyconfigLoader& m_loader;
    VersionChoices m_chosen;
    mutable std::optional<QHash<QString, int>> m_uses;
};

} // namespace cairn::easybuild
