#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// Returns the directive that an assumption stands for. `Line` must be the directive's type.
template <typename Line>
const Line& directiveOf(const Assumption& assumption) {
    return *static_cast<const Line*>(static_cast<const Directive*>(assumption.subject));
}

/// Writes a sentence, with a location, for each assumption that is not a user constraint. The order
/// of the assumptions is kept. Above `limit` notes, the notes on one package are merged first, and
/// then notes from the middle are dropped.
QList<Note> notesOn(const Assumptions& assumptions, SitePackages& sitePackages, qsizetype limit);

/// Joins the items as "a", "a and b" or "a, b and c".
QString joinedWithAnd(const QStringList& items);

} // namespace cairn::spack
