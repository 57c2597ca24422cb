#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

/// The levels are minimised lexicographically, in this order. The choices for packages that must be
/// built come before the choices for packages that are "at hand" (see isAtHand). The last level
/// breaks ties in favour of loaded packages, which saves rounds of loading.
enum Level : size_t {
    RootVersion,
    RootVariants,
    RootDefaultsLeftOut,
    Variants,
    ProvidersToBuild,
    CompilersPerNode,
    VersionsToBuild,
    DefaultsLeftOut,
    Builds,
    Duplicates,
    Compilers,
    ProvidersAtHand,
    VersionsAtHand,
    VersionsOnEdges,
    UnloadedNodes,
    LevelCount,
};

constexpr int unlistedPenalty = 100;

/// Returns a value's position, counted from 1, in the list of the defaults and then the others.
int penaltyOf(const Variant& variant, const QString& text) {
    QStringList order = variant.defaults + mapped(variant.values, &Variant::Value::text);
    order.removeDuplicates();
    const qsizetype place = order.indexOf(text);
    return place < 0 ? unlistedPenalty : static_cast<int>(place) + 1;
}

class Preferences {
public:
    explicit Preferences(GraphVariables& variables)
        : m_variables(variables), m_formula(variables.formula) {
        for (const EdgeVars& picks : variables.roots) {
            for (const EdgeVar& pick : picks)
                m_roots.insert(pick.to);
        }
    }

    std::vector<Cost> levels() {
        for (const Candidate& node : m_variables.candidates) {
            if (node.unloaded)
                charge(UnloadedNodes, node.present);
            if (!isAtHand(node))
                charge(Builds, node.present);
            if (node.externalNode)
                charge(VersionsAtHand, node.present, node.copy);
            if (node.isBuilt())
                chargeBuild(node);
        }
        for (const auto& [name, state] : m_variables.virtuals)
            chargeProviders(name, state);
        return m_levels;
    }

private:
    /// A candidate is at hand, and is not counted as a build, if it is an external or a runtime
    /// package such as gcc-runtime.
    static bool isAtHand(const Candidate& node) {
        return node.externalNode || (node.package && node.package->tags.contains(u"runtime"));
    }

    void charge(Level level, Literal literal, int weight = 1, Literal counts = yes) {
        if (weight > 0 && literal != no && counts != no)
            m_levels[level].push_back({{{literal, weight}}, counts});
    }

    /// A version costs its index among the releases. A package that may be duplicated pays that
    /// cost again on each edge into it, so each dependent gets the best copy that it can use.
    void chargeBuild(const Candidate& node) {
        const bool root = m_roots.contains(&node);
        CostTerm age;
        for (const Literal older : std::span(node.versionOrder).subspan(1))
            age.levels.push_back({older});
        m_levels[isAtHand(node) ? VersionsAtHand
                 : root         ? RootVersion
                                : VersionsToBuild]
            .push_back(age);
        if (m_variables.sitePackages.copies(node.name) > 1 && !root) {
            charge(Duplicates, node.present, node.copy);
            for (const auto& [needed, taken] : node.dependents)
                m_levels[VersionsOnEdges].push_back({age.levels, taken});
        }
        for (const auto& [name, variantVars] : node.variantsByName) {
            for (qsizetype i = 0; i < variantVars.definitions.size(); ++i)
                chargeVariant(root, variantVars, *variantVars.definitions[i],
                              variantVars.inForce[i]);
        }
        chargeCompilers(node);
    }

    /// A value that is not a default costs its penalty, unless a spec asks for it. A multi-valued
    /// variant also pays 1 for each default that it leaves out.
    void chargeVariant(bool root, const VariantVars& variantVars, const Variant& variant,
                       Literal inForce) {
        if (inForce == no)
            return;
        const QStringList& defaults =
            variantVars.given.isEmpty() ? variant.defaults : variantVars.given;
        for (const auto& [text, value] : variantVars.values) {
            const Literal counts = variantVars.definitions.size() == 1 ? yes : inForce;
            if (!defaults.contains(text))
                charge(root ? RootVariants : Variants,
                       m_formula.both(value.taken, -m_formula.any(value.setters)),
                       penaltyOf(variant, text), counts);
            else if (variant.multi)
                charge(root ? RootDefaultsLeftOut : DefaultsLeftOut, -value.taken, 1, inForce);
        }
    }

    /// Each language edge pays its compiler's weight, and pays 1 at the level CompilersPerNode if
    /// the node takes Fortran from another compiler.
    void chargeCompilers(const Candidate& node) {
        const DependencyVars* fortran = node.dependencyOn("fortran");
        for (const DependencyVars& needed : node.dependencies) {
            if (!isLanguage(needed.name) || needed.targets.size() < 2)
                continue;
            for (const EdgeVar& target : needed.targets) {
                charge(Compilers, target.taken,
                       m_variables.sitePackages.weightOf(needed.name, target.to->name));
                if (!fortran || fortran == &needed)
                    continue;
                for (const EdgeVar& other : fortran->targets)
                    charge(CompilersPerNode, other.taken, other.to == target.to ? 0 : 1,
                           target.taken);
            }
        }
    }

    void chargeProviders(const QString& name, const GraphVariables::Virtual& state) {
        if (isLanguage(name))
            return;
        for (const EdgeVar& provider : state.providers)
            charge(isAtHand(*provider.to) ? ProvidersAtHand : ProvidersToBuild, provider.taken,
                   m_variables.sitePackages.weightOf(name, provider.to->name));
    }

    GraphVariables& m_variables;
    Formula& m_formula;
    QSet<const Candidate*> m_roots;
    std::vector<Cost> m_levels = std::vector<Cost>(LevelCount);
};

} // namespace

std::vector<Cost> preferencesOf(GraphVariables& variables) {
    return Preferences(variables).levels();
}

} // namespace cairn::spack
