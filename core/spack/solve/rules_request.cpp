#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Premise::Kind;

class DemandEncoder {
public:
    DemandEncoder(Space& space, const Demand& demand, Literal anchored)
        : m_space(space), m_formula(space.formula), m_demand(demand), m_anchored(anchored) {}

    void encode() {
        const Spec& spec = *m_demand.spec;
        const Literal wanted = wish(Kind::Presence, spec, &spec);
        Targets bearers = m_space.bearers(spec.name);
        switch (m_demand.kind) {
        case Demand::Kind::Root:
            std::erase_if(bearers,
                          [](const Target& t) { return t.to->isBuilt() && t.to->copy > 0; });
            return encodeRoot(spec, pickOne(bearers, wanted), wanted);
        case Demand::Kind::Wherever:
            return encodeNode(spec, bearers);
        case Demand::Kind::Somewhere:
            return encodeNode(spec, pickOne(bearers, wanted));
        case Demand::Kind::Unchanged:
            for (const Target& bearer : bearers) {
                if (bearer.to->isBuilt())
                    m_formula.require({-wanted, -bearer.to->dials.at(spec.settings[0].name).exists,
                                       m_space.hasSetting(*bearer.to, spec.settings[0])});
            }
        }
    }

private:
    Literal wish(Kind kind, const Spec& node, const void* subject) {
        const Spec& whole = *m_demand.spec;
        return m_space.literalOf(m_demand.isProbe() ? Premise{Kind::Presence, whole.name, &whole}
                                                    : Premise{kind, node.name, subject});
    }

    /// New literals that say which of the targets the user's words are about.
    Targets pickOne(Targets targets, Literal wanted) {
        Literals picks;
        for (Target& target : targets) {
            picks.push_back(m_formula.fresh());
            m_formula.require({-picks.back(), target.taken});
            m_formula.require({-picks.back(), wanted});
            target.taken = picks.back();
        }
        m_formula.requireIf(wanted, picks);
        return targets;
    }

    void encodeRoot(const Spec& spec, const Targets& picks, Literal wanted) {
        m_space.roots.push_back(picks);
        if (const auto found = m_space.virtuals.find(spec.name); found != m_space.virtuals.end())
            found->second.users.push_back(wanted);
        Literals taken;
        for (const Target& pick : picks) {
            pick.to->reasons.push_back(pick.taken);
            taken.push_back(pick.taken);
        }
        m_formula.atMostOne(taken);
        encodeNode(spec, picks);
    }

    void encodeNode(const Spec& spec, const Targets& picks) {
        for (const auto& [node, picked] : picks) {
            if (!spec.versions.isAny())
                m_formula.require(
                    {-wish(Kind::Version, spec, &spec), -picked, m_space.hasVersion(*node, spec)});
            for (const Setting& setting : spec.settings)
                encodeSetting(*node, setting,
                              m_formula.both(wish(Kind::Setting, spec, &setting), picked));
            for (const Spec& dependency : spec.dependencies)
                encodeDependency(*node, dependency, picked);
        }
    }

    void encodeSetting(Candidate& node, const Setting& setting, Literal cause) {
        impose(node, setting, cause);
        const auto dial = node.dials.find(setting.name);
        if (dial != node.dials.end() && node.copy == 0 && !m_demand.isProbe())
            dial->second.given = setting.values;
        if (!setting.propagates)
            return;
        for (Candidate& below : m_space.candidates) {
            const auto theirs = below.dials.find(setting.name);
            if (theirs != below.dials.end() && &below != &node &&
                theirs->second.definitions.last()->allows(setting.values.first()))
                impose(below, setting, m_formula.both(cause, m_space.leadsTo(node, below, false)));
        }
    }

    void impose(Candidate& node, const Setting& setting, Literal cause) {
        m_formula.require({-cause, m_space.hasSetting(node, setting)});
        m_space.noteSetter(node, setting, cause);
    }

    void encodeDependency(Candidate& node, const Spec& dependency, Literal picked) {
        if (!node.isBuilt())
            return;
        const Literal wanted =
            m_formula.all({wish(Kind::Presence, dependency, &dependency), picked,
                           dependency.when ? m_space.satisfies(node, *dependency.when) : yes});
        if (const auto isHosts = m_space.universe.isHostCompiler(dependency))
            return m_formula.require({-wanted, *isHosts ? yes : no});
        Targets targets = m_space.reached(node, dependency, Space::Reading::AsDemand);
        if (m_anchored != yes && !dependency.direct && dependency.virtuals.isEmpty())
            addUnreadRoutes(node, dependency, targets);
        encodeNode(dependency, pickOne(targets, wanted));
    }

    /// Wherever such a route runs, it cannot bring a second node of a name that is linked already.
    void addUnreadRoutes(Candidate& node, const Spec& dependency, Targets& targets) {
        const Targets bearers = m_space.bearers(dependency.name);
        for (const Target& bearer : bearers) {
            const Literal route = m_formula.fresh();
            m_formula.require({-route, -m_anchored});
            m_formula.require({-route, bearer.taken});
            for (const Target& other : bearers) {
                if (other.to != bearer.to && other.to->name == bearer.to->name)
                    m_formula.require({-route, -m_space.leadsTo(node, *other.to, true)});
            }
            bearer.to->reasons.push_back(route);
            targets.push_back({bearer.to, route});
        }
    }

    Space& m_space;
    Formula& m_formula;
    const Demand& m_demand;
    Literal m_anchored;
};

/// A root that can provide a virtual is its provider, unless another root is.
void encodeRootProviders(Space& space, const Request& request) {
    const auto isRoot = [&](const Target& target) {
        return std::ranges::any_of(request, [&](const Demand& demand) {
            return demand.kind == Demand::Kind::Root && demand.spec->name == target.to->name;
        });
    };
    for (const auto& [name, state] : space.virtuals) {
        for (const Target& root : isLanguage(name) ? Targets() : state.providers) {
            for (const Target& other : isRoot(root) ? state.providers : Targets()) {
                if (!isRoot(other))
                    space.formula.require(
                        {-space.literalOf({Kind::RootProvides, root.to->name, nullptr, name}),
                         -space.provides(*root.to, name), -other.taken});
            }
        }
    }
}

} // namespace

void encodeRequest(Space& space, const Request& request, Literal anchored) {
    for (const Demand& demand : request)
        DemandEncoder(space, demand, anchored).encode();
    encodeRootProviders(space, request);
}

} // namespace cairn::spack
