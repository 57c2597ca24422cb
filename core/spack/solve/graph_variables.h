#pragma once

#include "core/spack/sat/formula.h"
#include "core/spack/solve/site_packages.h"

#include <deque>

namespace cairn::spack {

struct Candidate;

/// An EdgeVar pairs a candidate with the literal that selects it: as the target of an edge, as a
/// provider, or as the node that a requested spec is about.
struct EdgeVar {
    Candidate* to;
    Literal taken;
};

using EdgeVars = std::vector<EdgeVar>;

/// DependencyVars holds the variables for all the depends_on lines of one candidate that share a
/// name. `wanted` means that the candidate has an edge for that name.
struct DependencyVars {
    Candidate* from;
    QString name;
    bool isVirtual = false;
    QList<const Dependency*> lines;
    Literal wanted = no;
    Literal builds = no;    ///< The edge has the type build.
    Literal linkOrRun = no; ///< The edge has the type link or run.
    EdgeVars targets;       ///< Exactly one target is taken if `wanted` holds.
};

/// VariantVars holds the variables of one variant of one candidate. A value's `taken` means that
/// the node has the value. A variant with open values gets a variable for each value that some spec
/// mentions, so `values` grows until encodeVariants() closes it.
struct VariantVars {
    struct Value {
        Literal taken;
        Literals setters; ///< If a setter holds, a spec asks for the value, which is then free.
    };

    QList<const Variant*> definitions;
    Literals inForce; ///< Literal i means that definition i is the last one that applies.
    Literal exists = no;
    std::map<QString, Value> values;
    QStringList given; ///< The user gave these values, which replace the defaults in the costs.

    /// While a literal holds, a dependent propagates these values, which displace the defaults.
    std::vector<std::pair<Literal, QStringList>> propagated;
};

/// A ValueVar says that a node has this target, or this operating system.
struct ValueVar {
    QString value;
    Literal taken;
};

using ValueVars = std::vector<ValueVar>;

/// A Candidate is a node that the graph may have, and `present` means that the graph has it. It is
/// a fixed node, a build, an unloaded package, or a placeholder for a package that cannot be built.
struct Candidate {
    QString name;
    const Package* package = nullptr; ///< This is null if unloaded, and for a placeholder.
    const FixedNode* fixed = nullptr;
    int copy = 0;          ///< This is the index among the fixed nodes, or the builds, of its name.
    bool unloaded = false; ///< The package is outside the scope. See Encoding.
    Literal present = no;
    /// The version is order-encoded over Package::releases, which has the preferred release first.
    /// Literal k means that the node is present with a release of index k or more. The first
    /// literal is `present`, and a final `no` follows the last release.
    Literals versionOrder;
    std::map<QString, VariantVars> variantsByName;
    std::deque<DependencyVars> dependencies;
    std::vector<std::pair<const DependencyVars*, Literal>> dependents;
    Literals reasons;  ///< These support the node without an edge: root picks, unloaded routes.
    ValueVars targets; ///< These two are empty if there is no package.
    ValueVars systems;
    Literal binds = no; ///< The graph has this fixed node, and so all that the node binds.

    bool isBuilt() const { return package && !fixed; }
    bool isExternal() const { return fixed && fixed->externalNode; }

    /// Returns each compiler that may build the node, with the literal that says that it does.
    std::vector<std::pair<const FixedNode*, Literal>> compilersFor(const QString& language) const;
    const DependencyVars* dependencyOn(const QString& to) const;
};

/// A Scope says which packages are encoded in full.
struct Scope {
    QSet<QString> read;      ///< Builds of all other packages are unloaded candidates.
    bool everyRoute = false; ///< `read` has all that the roots could link or run.
};

/// GraphVariables makes the variables for the candidates of a request and for the edges between
/// them, with the clauses that give the variables their meaning. It also turns specs into literals.
/// The clauses for what the packages and the user require are in rules.h.
class GraphVariables {
public:
    enum class Purpose {
        Choosing,  ///< Every assumption is fixed to true, and the instance is optimised.
        Selecting, ///< This is like Choosing, but any root may be left out.
        Asking,    ///< Each assumption has a selector, and binds only if the selector holds.
    };

    /// In a condition, ^ means a direct dependency, and compiler flags never match. In a request or
    /// a requirement, ^ also reaches what is linked or run, at any depth.
    enum class Reading { AsCondition, AsRequest };

    /// A virtual has one provider for the whole graph. A language is different: each edge chooses
    /// its own provider, and a provider's literal is implied by each edge that chooses it.
    struct Virtual {
        EdgeVars providers;
        Literals users; ///< A provider may be taken only if one of these holds.
    };

    GraphVariables(SitePackages& world, const Request& request, const Scope& scope, Purpose aim);

    SitePackages& sitePackages;
    const Purpose purpose;
    Formula formula;
    std::deque<Candidate> candidates;
    std::map<QString, std::vector<Candidate*>> named;
    std::map<QString, Virtual> virtuals;
    std::vector<EdgeVars> roots; ///< Each root of the request takes one of its candidates.

    /// Returns a literal that says that a root has taken one of its candidates.
    Literal isPicked(size_t root);

    /// Returns the assumption's selector, which is `yes` unless the purpose is Asking. Every rule
    /// must get its selector during encoding, or Encoding::everyRule() will not cover it.
    Literal literalOf(const Assumption& assumption);
    const Assumptions& assumptions() const { return m_assumptions; }

    /// Returns the candidates that a spec with this name may be about: the builds and externals of
    /// a package, or the providers of a virtual.
    EdgeVars candidatesFor(const QString& name) const;

    /// Each of these literals implies that the candidate is present. satisfies() caches its result
    /// by the address of the spec.
    Literal satisfies(Candidate& node, const Spec& spec, Reading reading = Reading::AsCondition);
    Literal holds(Candidate& node, const Condition& condition);
    Literal hasVersion(Candidate& node, const Spec& spec);
    Literal hasSetting(Candidate& node, const Setting& setting);
    Literal provides(Candidate& node, const QString& name, const Versions& versions = {});
    Literal hasHash(Candidate& node, const QString& hash);
    Literal hasDependency(Candidate& node, const Spec& dependency, Reading reading);

    /// Keeps a spec that an encoder has made, so that its address stays valid.
    const Spec& keep(Spec spec) { return m_specs.emplace_back(std::move(spec)); }

    /// Returns the candidates that a ^ or a % below `node` may mean, each with the literal that
    /// says that `node` reaches it. The dependency's versions and settings are not considered.
    EdgeVars reached(Candidate& node, const Spec& dependency, Reading reading);

    /// Returns a literal that means that a path of taken edges leads from `from` to `to`. With
    /// `linkOrRunOnly`, only link and run edges count.
    Literal leadsTo(Candidate& from, Candidate& to, bool linkOrRunOnly);

    /// Returns the literals that leadsTo() has made so far, by the end of the path.
    QHash<const Candidate*, Literal> pathsFrom(const Candidate& from, bool linkOrRunOnly) const {
        return m_paths.value({&from, linkOrRunOnly});
    }

    /// Records that the spec's variant values are asked for whenever `cause` holds. Such values
    /// cost nothing, and may override a sticky default.
    void noteSetter(Candidate& node, const Spec& spec, Literal cause);
    void noteSetter(Candidate& node, const Setting& setting, Literal cause, int depth = 0);

private:
    const std::vector<Candidate*>& declare(const QString& name);
    const Virtual& declareVirtual(const QString& name);
    void gatherPrebuilt();
    void declareFixedEdges(Candidate& node);
    void declarePlatform(Candidate& node);
    ValueVars oneOf(const QStringList& values, Literal present);
    void declareAttributes(Candidate& node);
    void declareDependencies(Candidate& node);
    void declareEdges(DependencyVars& needed);
    Literal valueOf(VariantVars& variantVars, const QString& value);
    Literal hasUse(const DependencyVars& needed, Use use);
    Literal allowsEdge(const Spec& dependency, const DependencyVars& needed);
    Literal isLinkedOrRunBelow(Candidate& node, Candidate& below, const Spec& dependency);
    Literal unknown(const Candidate& node);
    Literal hasPlatform(const Candidate& node, const Setting& setting);

    const Scope m_scope;
    QStringList m_targets;
    QMap<QString, QList<const FixedNode*>> m_prebuilt;
    std::deque<Spec> m_specs;
    Assumptions m_assumptions;
    QHash<Assumption, Literal> m_selectors;
    std::map<Reading, QHash<std::pair<const Candidate*, const Spec*>, Literal>> m_satisfied;
    QHash<std::pair<const Candidate*, bool>, QHash<const Candidate*, Literal>> m_paths;
    QHash<std::pair<const Candidate*, QString>, Literal> m_provided;
    std::map<std::pair<const DependencyVars*, Use>, Literal> m_uses;
};

} // namespace cairn::spack
