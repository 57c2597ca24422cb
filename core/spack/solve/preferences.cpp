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
    Systems,
    VersionsToBuild,
    DefaultsLeftOut,
    TargetMismatches,
    Targets,
    Builds,
    Duplicates,
    DeprecatedAtHand,
    RootVersionAtHand,
    RootVariantsAtHand,
    Compilers,
    CompilersOfPrebuilt,
    VariantsAtHand,
    ProvidersAtHand,
    SystemsAtHand,
    VersionsAtHand,
    TargetsAtHand,
    RuntimeProviders,
    RuntimeVersions,
    RuntimeTargets,
    CompilersOnEdges,
    VersionsOnEdges,
    OrderAtHand,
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
            if (node.fixed)
                chargeFixed(node);
            if (node.isBuilt())
                chargeBuild(node);
        }
        for (const auto& [name, state] : m_variables.virtuals)
            chargeProviders(name, state);
        for (const auto& [name, nodes] : m_variables.named)
            chargeDuplicates(name, nodes);
        chargeCompilersOfPrebuilt();
        return m_levels;
    }

private:
    /// A candidate is at hand, and is not counted as a build, if it is a fixed node or a runtime
    /// package such as gcc-runtime. An unloaded candidate may stand for a prebuilt node.
    bool isAtHand(const Candidate& node) const {
        if (node.unloaded)
            return !m_variables.sitePackages.reusable().named(node.name).isEmpty();
        return node.fixed || (node.package && node.package->tags.contains(u"runtime"));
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
        m_levels[isAtHand(node) ? RuntimeVersions
                 : root         ? RootVersion
                                : VersionsToBuild]
            .push_back(age);
        if (m_variables.sitePackages.copies(node.name) > 1 && !root) {
            for (const auto& [needed, taken] : node.dependents)
                m_levels[VersionsOnEdges].push_back({age.levels, taken});
        }
        for (const auto& [name, variantVars] : node.variantsByName) {
            for (qsizetype i = 0; i < variantVars.definitions.size(); ++i)
                chargeVariant(root, variantVars, *variantVars.definitions[i],
                              variantVars.inForce[i]);
        }
        chargeCompilers(node);
        chargePlatform(node);
    }

    /// A build pays for a target or a system that is not the best. It also pays for each build that
    /// links or runs it and has another target.
    void chargePlatform(const Candidate& node) {
        const Platforms& platforms = m_variables.sitePackages.platforms();
        for (const ValueVar& os : node.systems)
            charge(Systems, os.taken, platforms.weightOfSystem(os.value));
        if (node.targets.size() == 1)
            return;
        for (const ValueVar& target : node.targets)
            charge(isAtHand(node) ? RuntimeTargets : Targets, target.taken,
                   platforms.weightOfTarget(target.value));
        if (isAtHand(node))
            return;
        for (const auto& [needed, taken] : node.dependents) {
            if (needed->linkOrRun == no)
                continue;
            const Literal mismatch = m_formula.fresh();
            for (size_t i = 0; i < node.targets.size(); ++i)
                m_formula.require({-taken, -needed->linkOrRun, -needed->from->targets[i].taken,
                                   node.targets[i].taken, mismatch});
            charge(TargetMismatches, mismatch);
        }
    }

    /// A fixed node pays for its version, variants and platform as a build does, but later.
    void chargeFixed(const Candidate& node) {
        const FixedNode& fixed = *node.fixed;
        const Platforms& platforms = m_variables.sitePackages.platforms();
        const bool root = m_roots.contains(&node);
        const Version& version = fixed.attributes.version;
        const Release* release = findBy(node.package->releases, &Release::version, version);
        if (release && release->deprecated && !node.isExternal())
            charge(DeprecatedAtHand, node.present);
        const int rank = m_variables.sitePackages.rankOf(*node.package, version);
        charge(root ? RootVersionAtHand : VersionsAtHand, node.present, rank);
        if (m_variables.sitePackages.copies(node.name) > 1 && !root) {
            for (const auto& [needed, taken] : node.dependents)
                charge(VersionsOnEdges, taken, rank);
        }
        const NodeAttributes usual =
            NodeAttributes::completed(*node.package, version, {}, fixed.platform);
        for (const auto& [name, values] : fixed.attributes.variants.asKeyValueRange()) {
            const Variant* variant = node.package->variant(name);
            for (const QString& value : values) {
                if (variant && !usual.variants.value(name, variant->defaults).contains(value))
                    charge(root ? RootVariantsAtHand : VariantsAtHand, node.present,
                           penaltyOf(*variant, value));
            }
        }
        charge(SystemsAtHand, node.present, platforms.weightOfSystem(fixed.platform.os));
        charge(TargetsAtHand, node.present, platforms.weightOfTarget(fixed.platform.target));
        charge(OrderAtHand, node.present, node.copy);
    }

    /// Charges 1 for each literal that holds, but the first.
    void chargeExtras(const Literals& literals) {
        Literal earlier = no;
        for (const Literal literal : literals) {
            charge(Duplicates, m_formula.both(literal, earlier));
            earlier = m_formula.either(earlier, literal);
        }
    }

    void chargeDuplicates(const QString& name, const std::vector<Candidate*>& nodes) {
        if (nodes.size() < 2 || m_variables.sitePackages.copies(name) == 1)
            return;
        const QList<Literal> present = mapped(nodes, &Candidate::present);
        chargeExtras({present.begin(), present.end()});
    }

    /// If anything is built, each compiler costs 1 that only prebuilt nodes were built with.
    void chargeCompilersOfPrebuilt() {
        std::map<QString, Literals> ofPrebuilt;
        std::map<QString, Literals> ofBuilds;
        Literals builds;
        for (const Candidate& node : m_variables.candidates) {
            if (node.isBuilt())
                builds.push_back(node.present);
            for (const QString& language : languages()) {
                for (const auto& [compiler, taken] : node.compilersFor(language))
                    (node.fixed ? ofPrebuilt : ofBuilds)[compiler->identity()].push_back(taken);
            }
        }
        const Literal anyBuild = ofPrebuilt.empty() ? no : m_formula.any(std::move(builds));
        for (const auto& [identity, users] : ofPrebuilt)
            charge(CompilersOfPrebuilt, m_formula.all({anyBuild, m_formula.any(users),
                                                       -m_formula.any(ofBuilds[identity])}));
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
                charge(CompilersOnEdges, target.taken,
                       m_variables.sitePackages.weightOf(needed.name, target.to->name));
                if (!fortran || fortran == &needed)
                    continue;
                for (const EdgeVar& other : fortran->targets)
                    charge(CompilersPerNode, other.taken, other.to == target.to ? 0 : 1,
                           target.taken);
            }
        }
    }

    /// A second compiler for a language counts as a duplicate.
    void chargeProviders(const QString& name, const GraphVariables::Virtual& state) {
        Literals compilers;
        for (const EdgeVar& provider : state.providers) {
            Level level = name == u"fortran-rt" ? RuntimeProviders : ProvidersAtHand;
            if (isLanguage(name)) {
                level = Compilers;
                compilers.push_back(provider.taken);
            } else if (!isAtHand(*provider.to)) {
                level = ProvidersToBuild;
            }
            charge(level, provider.taken,
                   m_variables.sitePackages.weightOf(name, provider.to->name));
        }
        chargeExtras(compilers);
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
