#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;
using Reading = GraphVariables::Reading;

/// Tells whether a line's condition names its own dependency, as in `depends_on("mpich+x",
/// when="^mpich")`. Such a line must not be the only cause of its edge.
bool onlyRefines(const Dependency& line) {
    return std::ranges::any_of(line.when, [&](const SharedSpec& spec) {
        return findBy(spec->dependencies, &Spec::name, line.spec->name) != nullptr;
    });
}

/// A compiler is used as a library exactly when it is a root, or when a node links or runs it.
void encodeUseAsLibrary(Formula& formula, const Candidate& compiler) {
    Literals uses = compiler.reasons;
    for (const auto& [needed, taken] : compiler.dependents)
        uses.push_back(formula.both(taken, needed->linkOrRun));
    for (const Literal use : uses)
        formula.require({-use, compiler.binds});
    formula.requireIf(compiler.binds, std::move(uses));
}

class DirectiveEncoder {
public:
    explicit DirectiveEncoder(GraphVariables& variables)
        : m_variables(variables), m_formula(variables.formula) {}

    Cost encode() {
        for (Candidate& node : m_variables.candidates) {
            if (node.package && !isLocked(node))
                encodeRequirements(node);
            if (node.fixed && !node.isExternal() && !isLocked(node))
                encodeSiteRules(node);
            if (!node.isBuilt())
                continue;
            for (const DependencyVars& needed : node.dependencies)
                encodeDependency(node, needed);
            encodeConflicts(node);
            encodeProviders(node);
        }
        for (const auto& [name, state] : m_variables.virtuals)
            encodeVirtual(name, state);
        return m_cost;
    }

private:
    Literal rule(Assumption::Kind kind, const Candidate& node, const Directive& line) {
        return m_variables.literalOf({kind, node.name, &line});
    }

    bool isLocked(const Candidate& node) const {
        return node.fixed && m_variables.sitePackages.reusable().isLocked(*node.fixed);
    }

    /// Returns a literal that means that the node already depends on the package, as the provider
    /// of a virtual.
    Literal isProvider(const Candidate& node, const DependencyVars& needed) {
        Literals ways;
        for (const DependencyVars& other : node.dependencies) {
            if (!other.isVirtual)
                continue;
            for (const EdgeVar& target : other.targets) {
                if (&other != &needed && target.to->name == needed.name)
                    ways.push_back(target.taken);
            }
        }
        return m_formula.any(std::move(ways));
    }

    /// Makes `wanted` equivalent to the disjunction of the lines' conditions, as in Clark's
    /// completion. Each line implies the edge (Needs), and the edge implies some line (OnlyNeeds).
    void encodeDependency(Candidate& node, const DependencyVars& needed) {
        Literals causes;
        Literals building;
        Literals linkingOrRunning;
        for (const Dependency* line : needed.lines) {
            const Literal when = m_variables.holds(node, line->when);
            if (when == no)
                continue;
            const Literal cause =
                onlyRefines(*line) ? m_formula.both(when, isProvider(node, needed)) : when;
            causes.push_back(cause);
            m_formula.require({-rule(Kind::Needs, node, *line), -cause, needed.wanted});
            if (line->uses.testFlag(Use::Build))
                building.push_back(when);
            if (line->uses.testAnyFlags(Use::Link | Use::Run))
                linkingOrRunning.push_back(when);
            if (!line->spec->isBare())
                constrain(needed, *line, when, rule(Kind::Constrains, node, *line));
        }
        const Literal only =
            m_variables.literalOf({Kind::OnlyNeeds, node.name, nullptr, needed.name});
        m_formula.require({-needed.wanted, node.present});
        if (!std::ranges::contains(causes, node.present)) {
            causes.push_back(-only);
            m_formula.requireIf(needed.wanted, std::move(causes));
        }
        defineUse(needed, needed.builds, std::move(building));
        defineUse(needed, needed.linkOrRun, std::move(linkingOrRunning));
    }

    /// A wanted edge has a type exactly when a line with that type applies.
    void defineUse(const DependencyVars& needed, Literal use, Literals causes) {
        if (use == no || use == needed.wanted)
            return;
        for (const Literal cause : causes)
            m_formula.require({-cause, -needed.wanted, use});
        m_formula.requireIf(use, std::move(causes));
    }

    /// When a line applies, the target of its edge satisfies the line's spec. A target with no
    /// package gets no clause, because it is assumed to satisfy any constraint.
    void constrain(const DependencyVars& needed, const Dependency& line, Literal when,
                   Literal inForce) {
        const Spec& spec = *line.spec;
        for (const EdgeVar& target : needed.targets) {
            if (!target.to->package)
                continue;
            m_formula.require({-inForce, -when, -target.taken,
                               m_variables.satisfies(*target.to, spec, Reading::AsRequest)});
            if (!spec.settings.isEmpty() || !spec.dependencies.isEmpty())
                m_variables.noteSetter(*target.to, spec, m_formula.both(when, target.taken));
        }
    }

    /// A conflict's spec and its condition never hold together.
    void encodeConflict(Candidate& node, const spack::Conflict& conflict) {
        const Literal has = m_variables.satisfies(node, *conflict.spec);
        if (has == no)
            return;
        if (const Literal when = m_variables.holds(node, conflict.when); when != no)
            m_formula.require({-rule(Kind::Conflict, node, conflict), -has, -when});
    }

    /// Deprecated releases are sorted last, so one literal of the order encoding forbids them all.
    void encodeConflicts(Candidate& node) {
        for (const spack::Conflict& conflict : node.package->conflicts)
            encodeConflict(node, conflict);
        const QList<Release>& releases = node.package->releases;
        const Release* deprecated = findBy(releases, &Release::deprecated, true);
        if (deprecated && !m_variables.sitePackages.site().allowsDeprecated)
            m_formula.require({-m_variables.literalOf({Kind::Deprecated, node.name}),
                               -node.versionOrder[deprecated - releases.constData()]});
    }

    /// The site's requirements bind externals too. A package's own requirements bind only builds.
    void encodeRequirements(Candidate& node) {
        for (const spack::Requirement& requirement : node.package->requirements) {
            if (requirement.fromSiteConfig || !node.isExternal())
                m_cost.push_back(encodeRequirement(node, requirement, node.present, node.name));
        }
    }

    /// A prebuilt node obeys the site's conflicts, and the site's requirements on the compilers
    /// that it was built with, which need not be in the graph.
    void encodeSiteRules(Candidate& node) {
        SitePackages& sitePackages = m_variables.sitePackages;
        const Site& site = sitePackages.site();
        const QList<spack::Conflict>& own = site[node.name].conflicts;
        for (const spack::Conflict& conflict : own.isEmpty() ? site["all"].conflicts : own)
            encodeConflict(node, conflict);
        for (const QString& language : languages()) {
            const FixedNode* compiler = node.fixed->providerOf(language);
            if (!compiler)
                continue;
            for (const spack::Requirement& line : sitePackages.requirementsOfVirtual(language))
                encodeCompilerRequirement(node, *compiler, line, language);
        }
    }

    void encodeCompilerRequirement(const Candidate& node, const FixedNode& compiler,
                                   const spack::Requirement& line, const QString& language) {
        FixedNodes& fixedNodes = m_variables.sitePackages.fixedNodes();
        const auto isMet = [&](const SharedSpec& spec) {
            return fixedNodes.meets(compiler, *spec, true);
        };
        if (!std::ranges::all_of(line.when, isMet))
            return;
        const auto missed = std::ranges::find_if(line.specs, isMet) - line.specs.begin();
        if (missed == line.specs.size() && line.policy != spack::Requirement::Policy::Preferably)
            m_formula.require(
                {-m_variables.literalOf({Kind::Requirement, language, &line}), -node.present});
        else if (missed > 0)
            m_cost.push_back({{{node.present, static_cast<int>(missed)}}});
    }

    /// When a requirement applies, at least one alternative holds, and for one_of on a build
    /// exactly one holds. A preference adds no such clause. Level k of the cost holds if none of
    /// the alternatives up to k is met.
    CostTerm encodeRequirement(Candidate& node, const spack::Requirement& requirement,
                               Literal applies, const QString& owner) {
        using enum spack::Requirement::Policy;
        const Literal when = m_formula.both(applies, m_variables.holds(node, requirement.when));
        if (when == no)
            return {};
        Literals met;
        CostTerm missed{{}, when};
        for (const SharedSpec& spec : requirement.specs) {
            met.push_back(m_variables.satisfies(node, *spec, Reading::AsRequest));
            m_variables.noteSetter(node, *spec, m_formula.both(when, met.back()));
            if (met.size() < size_t(requirement.specs.size()) || requirement.policy == Preferably)
                missed.levels.push_back({-m_formula.any(met)});
        }
        if (requirement.policy == Preferably || (met.size() == 1 && met.front() == node.present))
            return missed;
        const Literal inForce =
            m_formula.both(when, m_variables.literalOf({Kind::Requirement, owner, &requirement}));
        if (requirement.policy == OneOf && !node.isExternal())
            m_formula.atMostOne(met, inForce);
        m_formula.requireIf(inForce, std::move(met));
        return missed;
    }

    /// A node takes virtuals that one `provides` line lists together from the same provider. It
    /// also takes C and C++ from the same compiler.
    void encodeProviders(Candidate& node) {
        const auto keepTogether = [&](const EdgeVar& first, const QString& name,
                                      Literal condition) {
            const DependencyVars* other = node.dependencyOn(name);
            if (!other || !other->isVirtual)
                return;
            const auto same = std::ranges::find(other->targets, first.to, &EdgeVar::to);
            m_formula.require({-condition, -first.taken, -other->wanted,
                               same == other->targets.end() ? no : same->taken});
        };
        for (const DependencyVars& needed : node.dependencies) {
            if (!needed.isVirtual)
                continue;
            for (const EdgeVar& target : needed.targets) {
                if (needed.name == u"c")
                    keepTogether(target, "cxx", yes);
                if (!target.to->package)
                    continue;
                for (const ProvidesDirective& provision : target.to->package->provisions) {
                    const auto names = mapped(provision.virtuals, &Spec::name);
                    if (!names.contains(needed.name))
                        continue;
                    for (const QString& name : names) {
                        if (name != needed.name && node.dependencyOn(name))
                            keepTogether(
                                target, name,
                                m_formula.both(rule(Kind::Together, *target.to, provision),
                                               m_variables.holds(*target.to, provision.when)));
                    }
                }
            }
        }
    }

    /// A provider that is taken is present, provides the virtual, and meets the site's requirements
    /// on the virtual.
    void encodeVirtual(const QString& name, const GraphVariables::Virtual& state) {
        for (const EdgeVar& provider : state.providers) {
            Candidate& node = *provider.to;
            if (isLanguage(name)) {
                for (const auto& [needed, taken] : node.dependents)
                    m_formula.require({needed->name == name ? -taken : yes, provider.taken});
            }
            m_formula.require({-provider.taken, node.present});
            if (node.package)
                m_formula.require(
                    {-m_variables.literalOf({Kind::Provides, node.name, nullptr, name}),
                     -provider.taken, m_variables.provides(node, name)});
            if (isLocked(node))
                continue;
            for (const auto& requirement : m_variables.sitePackages.requirementsOfVirtual(name))
                chargeProvider(node, name,
                               encodeRequirement(node, requirement, provider.taken, name));
        }
    }

    /// A compiler that misses a preference costs that much for each node that it builds.
    void chargeProvider(const Candidate& provider, const QString& name, const CostTerm& missed) {
        if (!isLanguage(name))
            return m_cost.push_back(missed);
        for (const auto& [needed, taken] : provider.dependents) {
            if (needed->name == name && !missed.levels.empty())
                m_cost.push_back({missed.levels, m_formula.both(missed.counts, taken)});
        }
    }

    GraphVariables& m_variables;
    Formula& m_formula;
    Cost m_cost;
};

} // namespace

Cost encodeDirectives(GraphVariables& variables) {
    return DirectiveEncoder(variables).encode();
}

void encodeSupport(GraphVariables& variables) {
    for (const auto& [name, state] : variables.virtuals) {
        for (const EdgeVar& provider : state.providers)
            variables.formula.requireIf(provider.taken, state.users);
    }
    for (const Candidate& node : variables.candidates) {
        Literals reasons = node.reasons;
        for (const auto& [needed, taken] : node.dependents)
            reasons.push_back(taken);
        variables.formula.requireIf(node.present, std::move(reasons));
        if (node.fixed && node.binds != node.present)
            encodeUseAsLibrary(variables.formula, node);
    }
}

} // namespace cairn::spack
