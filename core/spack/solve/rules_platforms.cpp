#include "core/spack/solve/rules.h"
#include "core/spack/spec/target.h"

namespace cairn::spack {
namespace {

/// A node's CPU must run the code of all that the node links or runs.
void encodeCompatibility(GraphVariables& variables, const DependencyVars& needed,
                         const ValueVar& own, const Target& cpu) {
    for (const EdgeVar& edge : needed.targets) {
        Literals fitting;
        for (const ValueVar& theirs : edge.to->targets) {
            if (cpu.runs(theirs.value))
                fitting.push_back(theirs.taken);
        }
        if (fitting.size() == edge.to->targets.size())
            continue;
        fitting.insert(fitting.end(), {-edge.taken, -needed.linkOrRun, -own.taken});
        variables.formula.requireIf(
            variables.literalOf(
                {Assumption::Kind::RunsCode, needed.from->name, nullptr, edge.to->name}),
            std::move(fitting));
    }
}

void encodeCompilerSupport(GraphVariables& variables, const DependencyVars& language,
                           const ValueVar& own, const Target& cpu) {
    for (const EdgeVar& edge : language.targets) {
        const FixedNode& compiler = *edge.to->fixed;
        if (!cpu.isSupportedBy(compiler.name, compiler.attributes.version))
            variables.formula.require({-variables.literalOf({Assumption::Kind::CompilerTarget,
                                                             compiler.title(), nullptr, cpu.name}),
                                       -edge.taken, -own.taken});
    }
}

} // namespace

void encodePlatforms(GraphVariables& variables) {
    for (const Candidate& node : variables.candidates) {
        if (!node.isBuilt())
            continue;
        for (const ValueVar& own : node.targets) {
            const Target cpu = Target::named(own.value);
            for (const DependencyVars& needed : node.dependencies) {
                if (needed.linkOrRun != no)
                    encodeCompatibility(variables, needed, own, cpu);
                if (needed.isVirtual && isLanguage(needed.name))
                    encodeCompilerSupport(variables, needed, own, cpu);
            }
        }
    }
}

} // namespace cairn::spack
