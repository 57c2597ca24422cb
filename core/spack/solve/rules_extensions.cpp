#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

/// While `uses` holds, the child's node of the extended package is the extension's own.
void shareExtendee(GraphVariables& variables, const DependencyVars& extendee, const EdgeVar& uses) {
    const DependencyVars* theirs = uses.to->dependencyOn(extendee.name);
    if (!theirs)
        return;
    for (const EdgeVar& their : theirs->targets) {
        const auto own = std::ranges::find(extendee.targets, their.to, &EdgeVar::to);
        variables.formula.require({-variables.literalOf({Assumption::Kind::Unified}), -uses.taken,
                                   -their.taken, -extendee.wanted, own->taken});
    }
}

} // namespace

void encodeExtensions(GraphVariables& variables) {
    for (const Candidate& node : variables.candidates) {
        for (const DependencyVars& extendee : node.dependencies) {
            if (extendee.isVirtual || std::ranges::none_of(extendee.lines, &Dependency::extends) ||
                variables.sitePackages.copies(extendee.name) == 1)
                continue;
            for (const DependencyVars& needed : node.dependencies) {
                for (const EdgeVar& edge : needed.targets)
                    shareExtendee(variables, extendee, edge);
            }
        }
    }
}

} // namespace cairn::spack
