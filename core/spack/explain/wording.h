#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// The directive of a premise that is a line.
template <typename Line>
const Line& lineOf(const Assumption& assumption) {
    return *static_cast<const Line*>(static_cast<const Directive*>(assumption.subject));
}

/// The rules among some premises, each as a sentence with its line, from the roots down. Lines of
/// a package that say much the same are merged until there are at most `limit`.
QList<Note> notesOn(const Assumptions& assumptions, SitePackages& sitePackages, qsizetype limit);

/// "a", "a and b", "a, b and c"
QString enumerated(const QStringList& items);

} // namespace cairn::spack
