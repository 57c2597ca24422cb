#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;

/// A Mark is a literal for each node. It spreads from the marked nodes along taken edges. Only that
/// direction is encoded, because a mark can only restrict a model.
class Marks {
public:
    Marks(Formula& formula, bool linkOrRunOnly)
        : m_formula(formula), m_linkOrRunOnly(linkOrRunOnly) {}

    void markIf(Literal cause, const Candidate& node) {
        m_formula.require({-cause, literalFor(node)});
    }

    /// Call this after the last markIf(). It returns each node that may be marked, with its mark.
    std::vector<std::pair<const Candidate*, Literal>> spread() {
        // This is not a range loop, because each iteration may add marks.
        for (size_t next = 0; next != m_marks.size();) {
            const auto [node, mark] = m_marks[next++];
            for (const DependencyVars& needed : node->dependencies) {
                const Literal counts = m_linkOrRunOnly ? needed.linkOrRun : yes;
                if (counts == no)
                    continue;
                for (const EdgeVar& edge : needed.targets)
                    m_formula.require({-mark, -edge.taken, -counts, literalFor(*edge.to)});
            }
        }
        return m_marks;
    }

private:
    Literal literalFor(const Candidate& node) {
        Literal& known = m_literals[&node];
        if (known == 0)
            m_marks.emplace_back(&node, known = m_formula.fresh());
        return known;
    }

    Formula& m_formula;
    bool m_linkOrRunOnly;
    QHash<const Candidate*, Literal> m_literals;
    std::vector<std::pair<const Candidate*, Literal>> m_marks;
};

/// A compiler's runtime library serves code from the same and older versions only. So nothing below
/// a node may be built with a newer version of the node's compiler.
void encodeCeiling(GraphVariables& variables, const Candidate& compiler) {
    const Version& ceiling = compiler.fixed->attributes.version;
    const auto isNewer = [&](const Candidate* other) {
        return other->name == compiler.name && other->fixed &&
               ceiling < other->fixed->attributes.version;
    };
    if (std::ranges::none_of(variables.named.at(compiler.name), isNewer))
        return;
    Marks below(variables.formula, false);
    for (const auto& [needed, taken] : compiler.dependents) {
        if (isLanguage(needed->name))
            below.markIf(taken, *needed->from);
    }
    const Literal inForce = variables.literalOf({Kind::NoNewerCompiler, compiler.fixed->title()});
    for (const auto& [node, mark] : below.spread()) {
        for (const DependencyVars& needed : node->dependencies) {
            for (const EdgeVar& edge : needed.targets) {
                if (isLanguage(needed.name) && isNewer(edge.to))
                    variables.formula.require({-inForce, -mark, -edge.taken});
            }
        }
    }
}

/// A prebuilt node needs a runtime that is as new as the runtime that it was built with.
void encodeRuntimeOf(GraphVariables& variables, const Candidate& node) {
    for (const FixedEdge& edge : node.fixed->edges) {
        if (edge.to->name != u"gcc-runtime")
            continue;
        const auto versions = Versions::parse(edge.to->attributes.version.text() + ':');
        const Spec newEnough{.versions = versions.value_or(Versions())};
        for (const EdgeVar& runtime : variables.candidatesFor(edge.to->name))
            variables.formula.require(
                {-variables.literalOf({Kind::Fixed, node.fixed->title(), nullptr,
                                       edge.to->name + '@' + newEnough.versions.text()}),
                 -node.present, -runtime.taken, variables.hasVersion(*runtime.to, newEnough)});
    }
}

/// The roots, and all that they link or run, have one compiler for each language.
void forbidMixing(GraphVariables& variables, const QStringList& exempt) {
    Formula& formula = variables.formula;
    Marks linked(formula, true);
    for (const EdgeVars& picks : variables.roots) {
        for (const EdgeVar& pick : picks)
            linked.markIf(pick.taken, *pick.to);
    }
    const auto marks = linked.spread();
    for (const QString& language : QStringList{"c", "cxx", "fortran"}) {
        std::map<QString, Literals> uses;
        for (const auto& [node, mark] : marks) {
            if (exempt.contains(node->name))
                continue;
            for (const auto& [compiler, taken] : node->compilersFor(language))
                uses[compiler->identity()].push_back(formula.both(mark, taken));
        }
        Literals used;
        for (auto& [identity, literals] : uses)
            used.push_back(formula.any(std::move(literals)));
        formula.atMostOne(used, variables.literalOf({Kind::NoMixing, {}, nullptr, language}));
    }
}

} // namespace

void encodeCompilers(GraphVariables& variables) {
    for (const Candidate& node : variables.candidates) {
        if (!node.fixed)
            continue;
        encodeRuntimeOf(variables, node);
        if (hasRuntime(node.name))
            encodeCeiling(variables, node);
    }
    if (const CompilerMixing& mixing = variables.sitePackages.site().compilerMixing;
        !mixing.isAllowed)
        forbidMixing(variables, mixing.packages);
}

} // namespace cairn::spack
