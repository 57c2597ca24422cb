#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

/// Everything about what has to be built counts for more than anything about what is there.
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
    Unread,
    LevelCount,
};

constexpr int unlistedPenalty = 100;

/// A value's place among the defaults and then the others, counting from 1.
int penaltyOf(const Variant& variant, const QString& text) {
    QStringList order = variant.defaults + mapped(variant.values, &Variant::Value::text);
    order.removeDuplicates();
    const qsizetype place = order.indexOf(text);
    return place < 0 ? unlistedPenalty : static_cast<int>(place) + 1;
}

class Preferences {
public:
    explicit Preferences(Space& space) : m_space(space), m_formula(space.formula) {
        for (const Targets& picks : space.roots) {
            for (const Target& pick : picks)
                m_roots.insert(pick.to);
        }
    }

    std::vector<Cost> levels() {
        for (const Candidate& node : m_space.candidates) {
            if (node.frontier)
                charge(Unread, node.present);
            if (!isAtHand(node))
                charge(Builds, node.present);
            if (node.installed)
                charge(VersionsAtHand, node.present, node.copy);
            if (node.isBuilt())
                chargeBuild(node);
        }
        for (const auto& [name, state] : m_space.virtuals)
            chargeProviders(name, state);
        return m_levels;
    }

private:
    static bool isAtHand(const Candidate& node) {
        return node.installed || (node.package && node.package->tags.contains(u"runtime"));
    }

    void charge(Level level, Literal literal, int weight = 1, Literal counts = yes) {
        if (weight > 0 && literal != no && counts != no)
            m_levels[level].push_back({{{literal, weight}}, counts});
    }

    void chargeBuild(const Candidate& node) {
        const bool root = m_roots.contains(&node);
        Ladder age;
        for (const Literal worse : std::span(node.worse).subspan(1))
            age.rungs.push_back({worse});
        m_levels[isAtHand(node) ? VersionsAtHand
                 : root         ? RootVersion
                                : VersionsToBuild]
            .push_back(age);
        if (m_space.universe.copies(node.name) > 1 && !root) {
            charge(Duplicates, node.present, node.copy);
            for (const auto& [link, taken] : node.dependents)
                m_levels[VersionsOnEdges].push_back({age.rungs, taken});
        }
        for (const auto& [name, dial] : node.dials) {
            for (qsizetype i = 0; i < dial.definitions.size(); ++i)
                chargeVariant(root, dial, *dial.definitions[i], dial.inForce[i]);
        }
        chargeCompilers(node);
    }

    void chargeVariant(bool root, const Dial& dial, const Variant& variant, Literal inForce) {
        const QStringList& defaults = dial.given.isEmpty() ? variant.defaults : dial.given;
        for (const auto& [text, value] : inForce == no ? decltype(dial.values)() : dial.values) {
            const Literal counts = dial.definitions.size() == 1 ? yes : inForce;
            if (!defaults.contains(text))
                charge(root ? RootVariants : Variants,
                       m_formula.both(value.taken, -m_formula.any(value.setters)),
                       penaltyOf(variant, text), counts);
            else if (variant.multi)
                charge(root ? RootDefaultsLeftOut : DefaultsLeftOut, -value.taken, 1, inForce);
        }
    }

    void chargeCompilers(const Candidate& node) {
        const Link* fortran = node.link("fortran");
        for (const Link& link : node.links) {
            if (!isLanguage(link.name) || link.targets.size() < 2)
                continue;
            for (const Target& target : link.targets) {
                charge(Compilers, target.taken,
                       m_space.universe.weightOf(link.name, target.to->name));
                for (const Target& other :
                     fortran&& fortran != &link ? fortran->targets : Targets())
                    charge(CompilersPerNode, other.taken, other.to == target.to ? 0 : 1,
                           target.taken);
            }
        }
    }

    void chargeProviders(const QString& name, const Space::Virtual& state) {
        for (const Target& provider : isLanguage(name) ? Targets() : state.providers)
            charge(isAtHand(*provider.to) ? ProvidersAtHand : ProvidersToBuild, provider.taken,
                   m_space.universe.weightOf(name, provider.to->name));
    }

    Space& m_space;
    Formula& m_formula;
    QSet<const Candidate*> m_roots;
    std::vector<Cost> m_levels = std::vector<Cost>(LevelCount);
};

} // namespace

std::vector<Cost> preferencesOf(Space& space) {
    return Preferences(space).levels();
}

} // namespace cairn::spack
