#pragma once

#include "core/spack/solve/solution.h"

#include <future>

namespace cairn::spack {

/// Tells whether ConcreteNode::flags holds this setting: compiler flags, `commit` or `dev_path`.
bool isNodeFlag(const Setting& setting);

/// Splits flags as Spack does. A word that does not start with a dash stays with the flag before.
QStringList wordsOf(const Setting& flags);

/// Appends flags to a list. A flag that is in the list already moves to the end.
void appendFlags(QStringList& words, const QStringList& more);

/// Returns the flags of one kind that the external compilers of a node give to all that they build.
/// They are in the node's record, and not in ConcreteNode::flags.
QStringList flagsOfCompilers(const Solution& solution, qsizetype node, const QString& name);

/// Gives each new node the flags and the git reference that are asked of it. The solver does not
/// decide these. Flags are in Spack's order: those of `depends_on`, with the topmost dependent's
/// first, then those of requirements, and then those of the user's specs. A prebuilt node gets
/// the flags that it would have needed to become what its record says. The digests of the nodes'
/// recipes are waited for only if the host has found commits.
void assignFlags(Solution& solution, const Request& request, const SitePackages& sitePackages,
                 const std::shared_future<QStringList>& recipes);

} // namespace cairn::spack
