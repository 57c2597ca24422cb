#include "core/spack/solve/checker.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/spec/target.h"

#include <set>

namespace cairn::spack {
namespace {

class Checker {
public:
    Checker(const Solution& solution, SitePackages& sitePackages)
        : m_solution(solution), m_nodes(solution.nodes), m_sitePackages(sitePackages) {}

    QStringList check(const Request& request) {
        const QList<qsizetype> chosen = chosenNodes();
        qsizetype root = 0;
        for (const RequestedSpec& requested : request) {
            if (requested.kind == RequestedSpec::Kind::Wherever) {
                for (const qsizetype i : chosen)
                    expect(nameOf(i) != requested.spec->name || isLocked(i) ||
                               meets(i, *requested.spec, true),
                           i, requested.spec->toText());
            }
            if (requested.kind == RequestedSpec::Kind::Root) {
                const qsizetype node = m_solution.roots[root++];
                expect(requested.lockedHash.isEmpty() ? meets(node, *requested.spec, true)
                                                      : m_nodes[node].hash == requested.lockedHash,
                       node, requested.spec->toText());
                if (requested.lockedHash.isEmpty())
                    checkPropagation(node, *requested.spec);
            }
        }
        for (const qsizetype i : chosen) {
            checkRequirements(i, m_nodes[i].package->requirements);
            if (!isFixed(i))
                checkBuild(i);
        }
        if (std::ranges::all_of(m_solution.roots, std::bind_front(&Checker::isLocked, this)))
            return m_faults;
        checkUnified(m_solution.roots, m_solution.roots.value(0), true);
        checkMixing();
        return m_faults;
    }

private:
    const QString& nameOf(qsizetype node) const { return m_nodes[node].package->name; }

    bool isFixed(qsizetype node) const {
        return m_nodes[node].externalNode || m_nodes[node].prebuilt;
    }

    bool isLocked(qsizetype node) const {
        const Prebuilt* prebuilt = m_nodes[node].prebuilt;
        return prebuilt && m_sitePackages.reusable().isLocked(
                               *m_sitePackages.fixedNodes().stored(prebuilt->hash));
    }

    /// Returns the edges that the solver is answerable for. A fixed node brings its own build
    /// tools, C library and runtime, and a compiler that only compiles brings all its dependencies.
    QList<ConcreteEdge> chosenEdgesOf(qsizetype node, bool isLinked) const {
        if (!isFixed(node))
            return m_nodes[node].needs;
        if (!isLinked && m_nodes[node].package->tags.contains(u"compiler"))
            return {};
        return filtered(m_nodes[node].needs, [&](const ConcreteEdge& need) {
            return need.uses.testAnyFlags(Use::Link | Use::Run) &&
                   nameOf(need.to) != u"gcc-runtime" && !need.virtuals.contains(u"libc");
        });
    }

    /// Returns the nodes that these lead to, by all chosen edges or by those that link or run.
    QList<qsizetype> reachedFrom(const QList<qsizetype>& starts, bool areLinked,
                                 bool linkOrRunOnly) const {
        QList<std::pair<qsizetype, bool>> waiting =
            mapped(starts, [&](qsizetype start) { return std::pair(start, areLinked); });
        QSet<std::pair<qsizetype, bool>> seen;
        std::set<qsizetype> reached;
        while (!waiting.isEmpty()) {
            const auto [node, isLinked] = waiting.takeLast();
            if (seen.contains({node, isLinked}))
                continue;
            seen.insert({node, isLinked});
            reached.insert(node);
            for (const ConcreteEdge& need : chosenEdgesOf(node, isLinked)) {
                const bool links = need.uses.testAnyFlags(Use::Link | Use::Run);
                if (links || !linkOrRunOnly)
                    waiting.append({need.to, links});
            }
        }
        return {reached.begin(), reached.end()};
    }

    QList<qsizetype> chosenNodes() const { return reachedFrom(m_solution.roots, true, false); }

    void expect(bool fine, qsizetype node, const QString& what) {
        if (!fine)
            m_faults.append(compose("%1 goes against %2", nameOf(node), what));
    }

    void expect(bool fine, qsizetype node, const Directive& line) {
        if (!fine)
            expect(fine, node, toText(line.location));
    }

    bool holds(qsizetype node, const Condition& condition) const {
        return std::ranges::all_of(
            condition, [&](const SharedSpec& spec) { return meets(node, *spec, false); });
    }

    bool provides(qsizetype node, const QString& name, const Versions& versions) const {
        QList<bool> fitting;
        for (const ProvidesDirective& line : m_nodes[node].package->provisions) {
            for (const SharedSpec& provided : line.virtuals) {
                if (provided->name == name && holds(node, line.when))
                    fitting.append(provided->versions.overlaps(versions));
            }
        }
        return !fitting.isEmpty() && !fitting.contains(false);
    }

    /// Tells whether a node satisfies a spec. `demanded` is true for a request or a requirement,
    /// and false for a condition, as GraphVariables::Reading describes.
    bool meets(qsizetype node, const Spec& spec, bool demanded) const {
        const ConcreteNode& concrete = m_nodes[node];
        const NodeAttributes& attributes = concrete.attributes;
        const bool own = spec.name.isEmpty() || spec.name == nameOf(node);
        const auto has = [&](const Setting& setting) {
            const bool isStored = concrete.prebuilt && !concrete.externalNode;
            return (isStored ? concrete.prebuilt->has(setting)
                             : attributes.have(setting, concrete.platform)) &&
                   (demanded || setting.kind != Setting::Kind::Flags);
        };
        return (own ? spec.versions.contains(attributes.version)
                    : provides(node, spec.name, spec.versions)) &&
               concrete.hash.startsWith(spec.hash) && std::ranges::all_of(spec.settings, has) &&
               std::ranges::all_of(spec.dependencies, [&](const Spec& dependency) {
                   return hasDependency(node, dependency, demanded);
               });
    }

    bool hasDependency(qsizetype node, const Spec& dependency, bool demanded) const {
        if (const auto isHosts = m_sitePackages.isHostCompiler(dependency))
            return *isHosts;
        if (dependency.when && !meets(node, *dependency.when, false))
            return true;
        if (m_nodes[node].externalNode && m_nodes[node].needs.isEmpty() &&
            m_sitePackages.unbuildable(nameOf(node)))
            return demanded;
        QList<ConcreteEdge> needs = m_nodes[node].needs;
        if (demanded && !dependency.direct) {
            for (const qsizetype below : m_solution.withinReach(node))
                needs.append(
                    {below, dependency.uses ? usesBelow(node, below) : Uses(), virtualsOf(below)});
        }
        return std::ranges::any_of(needs, [&](const ConcreteEdge& need) {
            const auto isOnEdge = [&](const QString& name) { return need.virtuals.contains(name); };
            return (nameOf(need.to) == dependency.name || isOnEdge(dependency.name)) &&
                   dependency.allowsEdge(need.uses) &&
                   std::ranges::all_of(dependency.virtuals, isOnEdge) &&
                   meets(need.to, dependency, demanded);
        });
    }

    /// Returns the types of all the edges from a node, and from the nodes within its reach, to one
    /// of those nodes.
    Uses usesBelow(qsizetype node, qsizetype below) const {
        Uses uses;
        for (const qsizetype from : m_solution.withinReach(node) + QList{node}) {
            if (const ConcreteEdge* need = findBy(m_nodes[from].needs, &ConcreteEdge::to, below))
                uses |= need->uses;
        }
        return uses;
    }

    QStringList virtualsOf(qsizetype provider) const {
        QStringList names;
        for (const ConcreteNode& node : m_nodes) {
            if (const ConcreteEdge* need = findBy(node.needs, &ConcreteEdge::to, provider))
                names += need->virtuals;
        }
        return names;
    }

    void checkBuild(qsizetype node) {
        const Package& package = *m_nodes[node].package;
        const Release* release =
            findBy(package.releases, &Release::version, m_nodes[node].attributes.version);
        expect(release && (!release->deprecated || m_sitePackages.site().allowsDeprecated), node,
               "its versions");
        expect(!m_sitePackages.unbuildable(package.name), node, "buildable: false");
        for (const Conflict& line : package.conflicts)
            expect(!meets(node, *line.spec, false) || !holds(node, line.when), node, line);
        for (const QString& name : package.variantNames())
            checkVariant(node, name);
        checkDependencies(node);
        checkTarget(node);
        checkCompilersBelow(node);
        const auto forBuilding = [](const ConcreteEdge& need) {
            return need.uses.testFlag(Use::Build);
        };
        checkUnified(mapped(filtered(m_nodes[node].needs, forBuilding), &ConcreteEdge::to), node,
                     false);
    }

    void checkTarget(qsizetype node) {
        const Target cpu = Target::named(m_nodes[node].platform.target);
        for (const ConcreteEdge& need : m_nodes[node].needs) {
            const ConcreteNode& other = m_nodes[need.to];
            if (need.uses.testAnyFlags(Use::Link | Use::Run))
                expect(cpu.runs(other.platform.target), node, "the target of " + nameOf(need.to));
            if (std::ranges::any_of(need.virtuals, isLanguage))
                expect(cpu.isSupportedBy(nameOf(need.to), other.attributes.version), node,
                       "the targets of its compiler");
        }
    }

    /// Each node below a root has the root's propagated values, if its package allows them.
    void checkPropagation(qsizetype root, const Spec& spec) {
        for (const Setting& setting : filtered(spec.settings, &Setting::propagates)) {
            for (const qsizetype node : reachedFrom({root}, true, false)) {
                const ConcreteNode& below = m_nodes[node];
                const Variant* variant = below.package->variant(setting.name);
                expect(!variant || !variant->allows(setting.values.first()) ||
                           below.attributes.have(setting, below.platform),
                       node, setting.toText());
            }
        }
    }

    QList<const ConcreteNode*> compilersOf(qsizetype node) const {
        QList<const ConcreteNode*> compilers;
        for (const ConcreteEdge& need : m_nodes[node].needs) {
            if (std::ranges::any_of(need.virtuals, isLanguage))
                compilers.append(&m_nodes[need.to]);
        }
        return compilers;
    }

    /// No dependency of a build is built with a newer version of the build's own compiler.
    void checkCompilersBelow(qsizetype node) {
        for (const ConcreteNode* own : compilersOf(node)) {
            const auto isNewer = [&](const ConcreteNode* other) {
                return other->package->name == own->package->name &&
                       hasRuntime(own->package->name) &&
                       own->attributes.version < other->attributes.version;
            };
            for (const ConcreteEdge& need : m_nodes[node].needs)
                expect(isFixed(need.to) || std::ranges::none_of(compilersOf(need.to), isNewer),
                       node, "the compiler of " + nameOf(need.to));
        }
    }

    void checkMixing() {
        const CompilerMixing& mixing = m_sitePackages.site().compilerMixing;
        if (mixing.isAllowed)
            return;
        QHash<QString, QString> compilers;
        for (const qsizetype node : reachedFrom(m_solution.roots, true, true)) {
            if (mixing.packages.contains(nameOf(node)))
                continue;
            for (const ConcreteEdge& need : m_nodes[node].needs) {
                const QString compiler =
                    nameOf(need.to) + '@' + m_nodes[need.to].attributes.version.text();
                for (const QString& name : need.virtuals) {
                    if (name != u"c" && name != u"cxx" && name != u"fortran")
                        continue;
                    expect(compilers.value(name, compiler) == compiler, node, "compiler_mixing");
                    compilers[name] = compiler;
                }
            }
        }
    }

    void checkVariant(qsizetype node, const QString& name) {
        const Variant* inForce = nullptr;
        for (const Variant& variant : m_nodes[node].package->variants) {
            if (variant.name == name && holds(node, variant.when))
                inForce = &variant;
        }
        const QStringList values = m_nodes[node].attributes.variants.value(name);
        if (!inForce)
            return expect(values.isEmpty(), node, "the condition of " + name);
        QSet<int> sets;
        for (const QString& value : values) {
            const auto listed =
                filtered(inForce->values, [&](const auto& v) { return v.text == value; });
            const auto applies = [&](const Variant::Value& v) { return holds(node, v.when); };
            expect(listed.isEmpty() ? inForce->allows(value) : std::ranges::any_of(listed, applies),
                   node, *inForce);
            sets.insert(value == u"none" ? -1 : listed.value(0).set);
        }
        expect(sets.size() == 1 && (inForce->multi || values.size() == 1), node, *inForce);
    }

    /// Each line that applies must have an edge, and each edge must have such a line. Edges must
    /// point to earlier nodes, which proves that the graph has no cycle.
    void checkDependencies(qsizetype node) {
        const QList<ConcreteEdge>& needs = m_nodes[node].needs;
        QSet<qsizetype> explained;
        for (const Dependency& line : m_nodes[node].package->dependencies) {
            if (!holds(node, line.when))
                continue;
            const auto need = std::ranges::find_if(needs, [&](const ConcreteEdge& one) {
                return (nameOf(one.to) == line.spec->name ||
                        one.virtuals.contains(line.spec->name)) &&
                       meets(one.to, *line.spec, true);
            });
            expect(need != needs.end() && (need->uses & line.uses) == line.uses, node, line);
            if (need != needs.end())
                explained.insert(need->to);
        }
        for (const ConcreteEdge& need : needs) {
            expect(need.to < node, node, "the order of the graph");
            expect(explained.contains(need.to), node, "having no need of " + nameOf(need.to));
            for (const QString& name : need.virtuals) {
                const bool same = m_providers.value(name, need.to) == need.to;
                expect(isLanguage(name) ? isFixed(need.to) : same, node, "the provider of " + name);
                m_providers[name] = need.to;
                checkRequirements(need.to, m_sitePackages.requirementsOfVirtual(name));
            }
        }
    }

    void checkRequirements(qsizetype node, const QList<Requirement>& requirements) {
        using enum Requirement::Policy;
        const bool external = m_nodes[node].externalNode != nullptr;
        for (const Requirement& line : requirements) {
            if (line.policy == Preferably || (external && !line.fromSiteConfig) || isLocked(node) ||
                !holds(node, line.when))
                continue;
            const auto met = std::ranges::count_if(
                line.specs, [&](const SharedSpec& spec) { return meets(node, *spec, true); });
            expect(met == 1 || (met > 1 && (line.policy == AnyOf || external)), node, line);
        }
    }

    /// Checks that no name occurs twice among these nodes and all that they link or run.
    void checkUnified(const QList<qsizetype>& nodes, qsizetype owner, bool areLinked) {
        QSet<QString> seen;
        for (const qsizetype node : reachedFrom(nodes, areLinked, true)) {
            if (seen.contains(nameOf(node)))
                expect(false, owner, "having one " + nameOf(node));
            seen.insert(nameOf(node));
        }
    }

    const Solution& m_solution;
    const QList<ConcreteNode>& m_nodes;
    SitePackages& m_sitePackages;
    QHash<QString, qsizetype> m_providers;
    QStringList m_faults;
};

} // namespace

QStringList faultsIn(const Solution& solution, const Request& request, SitePackages& sitePackages) {
    return Checker(solution, sitePackages).check(request);
}

} // namespace cairn::spack
