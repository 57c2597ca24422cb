// These functions add the clauses for what the packages, the site and the user require. A clause
// that an explanation may blame contains the negated selector of its Assumption.
#pragma once

#include "core/spack/sat/minimise.h"
#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Encodes dependencies, conflicts, requirements and virtuals. Returns the cost of meeting a
/// requirement by a later alternative, or of missing a preference.
Cost encodeDirectives(GraphVariables& variables);

/// Encodes the requested specs. Unless `anchored` holds, a ^dependency may be reached by a route
/// through unloaded packages. Returns the cost of the nodes that do not follow a `%%`.
Cost encodeRequest(GraphVariables& variables, const Request& request, Literal anchored);

/// Encodes that an extension and its direct dependencies use one node of what it extends.
void encodeExtensions(GraphVariables& variables);

/// Encodes that a node's CPU runs its dependencies, and that its compilers know its target.
void encodePlatforms(GraphVariables& variables);

/// Encodes which compilers and runtimes may meet in a graph. This must follow encodeRequest().
void encodeCompilers(GraphVariables& variables);

/// Encodes when each variant exists and which values it may have. This must follow the
/// functions above, because they add values and setters.
void encodeVariants(GraphVariables& variables);

/// Encodes that a node is present only if an edge or a reason supports it, and that a provider is
/// taken only if its virtual is used. This must come after every reason and user is known.
void encodeSupport(GraphVariables& variables);

/// Returns Spack's preferences as costs to minimise in order, the most important first. The first
/// is the cost of the roots' versions.
std::vector<Cost> preferencesOf(GraphVariables& variables);

} // namespace cairn::spack
