// What the packages, the site and the user demand of a graph, as clauses on a GraphVariables.
#pragma once

#include "core/spack/sat/minimise.h"
#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Dependencies, conflicts, requirements and virtuals. Returns the cost of meeting a requirement
/// by one of its later alternatives.
Cost encodeDirectives(GraphVariables& variables);

/// Unless `anchored` holds, a ^dependency may hang on a route that has not been read.
void encodeRequest(GraphVariables& variables, const Request& request, Literal anchored);

/// The conditions and the values of variants, and that nothing is present without a reason. This
/// comes last, when every value and every reason is known.
void encodeVariants(GraphVariables& variables);
void encodeSupport(GraphVariables& variables);

/// Spack's preferences, the strongest first.
std::vector<Cost> preferencesOf(GraphVariables& variables);

} // namespace cairn::spack
