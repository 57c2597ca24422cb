#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Premise::Kind;
using Reading = Space::Reading;

/// `depends_on("mpich+x", when="^mpich")` cannot be its own reason.
bool onlyRefines(const Dependency& line) {
    return std::ranges::any_of(line.when, [&](const SharedSpec& spec) {
        return findBy(spec->dependencies, &Spec::name, line.spec->name) != nullptr;
    });
}

class DirectiveEncoder {
public:
    explicit DirectiveEncoder(Space& space) : m_space(space), m_formula(space.formula) {}

    Cost encode() {
        for (Candidate& node : m_space.candidates) {
            if (node.package)
                encodeRequirements(node);
            if (!node.isBuilt())
                continue;
            for (const Link& link : node.links)
                encodeLink(node, link);
            encodeConflicts(node);
            encodeProviders(node);
        }
        for (const auto& [name, state] : m_space.virtuals)
            encodeVirtual(name, state);
        return m_cost;
    }

private:
    Literal rule(Premise::Kind kind, const Candidate& node, const Directive& line) {
        return m_space.literalOf({kind, node.name, &line});
    }

    /// Whether the link's package is there anyway, as the provider of a virtual.
    Literal isProvider(const Candidate& node, const Link& link) {
        Literals ways;
        for (const Link& other : node.links) {
            for (const Target& target : other.isVirtual ? other.targets : Targets()) {
                if (&other != &link && target.to->name == link.name)
                    ways.push_back(target.taken);
            }
        }
        return m_formula.any(std::move(ways));
    }

    void encodeLink(Candidate& node, const Link& link) {
        Literals causes;
        Literals building;
        Literals staying;
        for (const Dependency* line : link.lines) {
            const Literal when = m_space.holds(node, line->when);
            if (when == no)
                continue;
            const Literal cause =
                onlyRefines(*line) ? m_formula.both(when, isProvider(node, link)) : when;
            causes.push_back(cause);
            m_formula.require({-rule(Kind::Needs, node, *line), -cause, link.wanted});
            if (line->uses.testFlag(Use::Build))
                building.push_back(when);
            if (line->uses.testAnyFlags(Use::Link | Use::Run))
                staying.push_back(when);
            if (!line->spec->isBare())
                constrain(link, *line, when, rule(Kind::Constrains, node, *line));
        }
        const Literal only = m_space.literalOf({Kind::OnlyNeeds, node.name, nullptr, link.name});
        m_formula.require({-link.wanted, node.present});
        if (!std::ranges::contains(causes, node.present)) {
            causes.push_back(-only);
            m_formula.requireIf(link.wanted, std::move(causes));
        }
        defineUse(link, link.builds, std::move(building));
        defineUse(link, link.stays, std::move(staying));
    }

    void defineUse(const Link& link, Literal use, Literals causes) {
        if (use == no || use == link.wanted)
            return;
        for (const Literal cause : causes)
            m_formula.require({-cause, -link.wanted, use});
        m_formula.requireIf(use, std::move(causes));
    }

    void constrain(const Link& link, const Dependency& line, Literal when, Literal inForce) {
        const Spec& spec = *line.spec;
        for (const Target& target : link.targets) {
            if (!target.to->package)
                continue;
            m_formula.require({-inForce, -when, -target.taken,
                               m_space.satisfies(*target.to, spec, Reading::AsDemand)});
            if (!spec.settings.isEmpty() || !spec.dependencies.isEmpty())
                m_space.noteSetter(*target.to, spec, m_formula.both(when, target.taken));
        }
    }

    void encodeConflicts(Candidate& node) {
        for (const spack::Conflict& conflict : node.package->conflicts) {
            const Literal has = m_space.satisfies(node, *conflict.spec);
            if (const Literal when = has == no ? no : m_space.holds(node, conflict.when);
                when != no)
                m_formula.require({-rule(Kind::Conflict, node, conflict), -has, -when});
        }
        const QList<Release>& releases = node.package->releases;
        const Release* deprecated = findBy(releases, &Release::deprecated, true);
        if (deprecated && !m_space.universe.site().allowsDeprecated)
            m_formula.require({-m_space.literalOf({Kind::Deprecated, node.name}),
                               -node.worse[deprecated - releases.constData()]});
    }

    void encodeRequirements(Candidate& node) {
        for (const spack::Requirement& requirement : node.package->requirements) {
            if (requirement.ofSite || !node.installed)
                encodeRequirement(node, requirement, node.present, node.name);
        }
    }

    void encodeRequirement(Candidate& node, const spack::Requirement& requirement, Literal applies,
                           const QString& owner) {
        using enum spack::Requirement::Policy;
        const Literal when = m_formula.both(applies, m_space.holds(node, requirement.when));
        if (when == no)
            return;
        Literals met;
        Ladder missed{{}, when};
        for (const SharedSpec& spec : requirement.specs) {
            met.push_back(m_space.satisfies(node, *spec, Reading::AsDemand));
            m_space.noteSetter(node, *spec, m_formula.both(when, met.back()));
            if (met.size() < size_t(requirement.specs.size()) || requirement.policy == Preferably)
                missed.rungs.push_back({-m_formula.any(met)});
        }
        m_cost.push_back(std::move(missed));
        if (requirement.policy == Preferably || (met.size() == 1 && met.front() == node.present))
            return;
        const Literal inForce =
            m_formula.both(when, m_space.literalOf({Kind::Requirement, owner, &requirement}));
        if (requirement.policy == OneOf && !node.installed)
            m_formula.atMostOne(met, inForce);
        m_formula.requireIf(inForce, std::move(met));
    }

    /// What is provided together is used together, and C and C++ share a compiler.
    void encodeProviders(Candidate& node) {
        const auto keepTogether = [&](const Target& first, const QString& name, Literal condition) {
            const Link* other = node.link(name);
            if (!other || !other->isVirtual)
                return;
            const auto same = std::ranges::find(other->targets, first.to, &Target::to);
            m_formula.require({-condition, -first.taken, -other->wanted,
                               same == other->targets.end() ? no : same->taken});
        };
        for (const Link& link : node.links) {
            for (const Target& target : link.isVirtual ? link.targets : Targets()) {
                if (link.name == u"c")
                    keepTogether(target, "cxx", yes);
                if (!target.to->package)
                    continue;
                for (const Provision& provision : target.to->package->provisions) {
                    const auto names = mapped(provision.virtuals, &Spec::name);
                    for (const QString& name : names.contains(link.name) ? names : QStringList()) {
                        if (name != link.name && node.link(name))
                            keepTogether(target, name,
                                         m_formula.both(rule(Kind::Together, *target.to, provision),
                                                        m_space.holds(*target.to, provision.when)));
                    }
                }
            }
        }
    }

    void encodeVirtual(const QString& name, const Space::Virtual& state) {
        for (const Target& provider : state.providers) {
            Candidate& node = *provider.to;
            if (isLanguage(name)) {
                for (const auto& [link, taken] : node.dependents)
                    m_formula.require({link->name == name ? -taken : yes, provider.taken});
            }
            m_formula.require({-provider.taken, node.present});
            if (node.package)
                m_formula.require({-m_space.literalOf({Kind::Provides, node.name, nullptr, name}),
                                   -provider.taken, m_space.provides(node, name)});
            for (const auto& requirement : m_space.universe.requirementsOfVirtual(name))
                encodeRequirement(node, requirement, provider.taken, name);
        }
    }

    Space& m_space;
    Formula& m_formula;
    Cost m_cost;
};

} // namespace

Cost encodeDirectives(Space& space) {
    return DirectiveEncoder(space).encode();
}

void encodeSupport(Space& space) {
    for (const auto& [name, state] : space.virtuals) {
        for (const Target& provider : state.providers)
            space.formula.requireIf(provider.taken, state.users);
    }
    for (const Candidate& node : space.candidates) {
        Literals reasons = node.reasons;
        for (const auto& [link, taken] : node.dependents)
            reasons.push_back(taken);
        space.formula.requireIf(node.present, std::move(reasons));
    }
}

} // namespace cairn::spack
