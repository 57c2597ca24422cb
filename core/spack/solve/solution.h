#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// Each build gets Cairn's own wrappers, in the place of those that this package downloads.
inline constexpr QStringView replacedPackage = u"compiler-wrapper";

/// An edge of a solution.
struct Need {
    qsizetype to;
    Uses uses;
    QStringList virtuals;
    const Dependency* line = nullptr; ///< One of those that ask for it.
};

struct Concrete {
    const Package* package = nullptr;
    const ExternalNode* externalNode = nullptr;
    NodeAttributes attributes;
    QList<Setting> flags; ///< For the compiler, or for where the source comes from.
    QList<Need> needs;
    QString recipe; ///< A digest.
    QString hash;   ///< Of all of the above, and of the dependencies' hashes.

    /// The variants that differ from their defaults, as a spec would have them.
    QString departures(const Platform& platform) const;
};

/// Dependencies come first. It points into a SitePackages.
struct Solution {
    QList<Concrete> nodes;
    QList<qsizetype> roots; ///< One for each root of the request.

    /// Hands the user's compiler flags to their nodes, and then works out the hashes.
    void computeHashes(const Request& request, const SitePackages& sitePackages);

    /// What a node links or runs at any depth, and all of its direct dependencies.
    QList<qsizetype> withinReach(qsizetype node) const;
};

} // namespace cairn::spack
