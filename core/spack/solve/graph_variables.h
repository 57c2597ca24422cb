#pragma once

#include "core/spack/sat/formula.h"
#include "core/spack/solve/site_packages.h"

#include <deque>

namespace cairn::spack {

struct Candidate;

struct EdgeVar {
    Candidate* to;
    Literal taken;
};

using EdgeVars = std::vector<EdgeVar>;

/// All that a package says of one name that it depends on.
struct DependencyVars {
    Candidate* from;
    QString name;
    bool isVirtual = false;
    QList<const Dependency*> lines;
    Literal wanted = no;
    Literal builds = no;    ///< It is needed to build.
    Literal linkOrRun = no; ///< It is linked, or needed to run.
    EdgeVars targets;       ///< If it is wanted, exactly one is taken.
};

/// The literals of one variant of one candidate.
struct VariantVars {
    struct Value {
        Literal taken;
        Literals setters; ///< When one holds, somebody has asked for it, so it costs nothing.
    };

    QList<const Variant*> definitions;
    Literals inForce; ///< For each definition.
    Literal exists = no;
    std::map<QString, Value> values;
    QStringList given; ///< By the user, in place of the defaults.
};

/// A node that the graph may have.
struct Candidate {
    QString name;
    const Package* package = nullptr; ///< Null on the frontier, and if it cannot be built.
    const ExternalNode* externalNode = nullptr;
    int copy = 0;          ///< Its place among the externals, or among the builds, of its name.
    bool unloaded = false; ///< It has not been read, so it may be anything, and needs nothing.
    Literal present = no;
    Literals
        versionOrder; ///< Literal k: it is present, at release k of the package or a later one.
    std::map<QString, VariantVars> variantsByName;
    std::deque<DependencyVars> dependencies;
    std::vector<std::pair<const DependencyVars*, Literal>> dependents;
    Literals reasons; ///< For being present, other than its dependents.

    bool isBuilt() const { return package && !externalNode; }
    const DependencyVars* dependencyOn(const QString& to) const;
};

/// How much of the universe is encoded.
struct Scope {
    QSet<QString> read;      ///< All other packages are on the frontier.
    bool everyRoute = false; ///< All that the roots may link or run has been read.
};

/// The candidates of a request and the edges between them, as variables, with the clauses that
/// make any solution a graph. What the packages demand of it is in rules.h.
class GraphVariables {
public:
    enum class Purpose {
        Choosing, ///< Every premise is fixed.
        Asking,   ///< Each premise has a literal, and holds only if that is assumed.
    };

    /// In a condition, ^ means a direct dependency. In a demand it also reaches what is linked or
    /// run, at any depth.
    enum class Reading { AsCondition, AsRequest };

    struct Virtual {
        EdgeVars providers; ///< One for the whole graph. Languages are chosen on each edge instead.
        Literals users;
    };

    GraphVariables(SitePackages& world, const Request& request, const Scope& scope, Purpose aim);

    SitePackages& sitePackages;
    const Purpose purpose;
    Formula formula;
    std::deque<Candidate> candidates;
    std::map<QString, std::vector<Candidate*>> named;
    std::map<QString, Virtual> virtuals;
    std::vector<EdgeVars> roots; ///< For each root of the request.

    Literal literalOf(const Assumption& assumption);
    const Assumptions& assumptions() const { return m_assumptions; }

    /// Those that a spec with this name may be about: builds and externals, or providers.
    EdgeVars candidatesFor(const QString& name) const;

    // Each of these is true only of a candidate that is present.
    Literal satisfies(Candidate& node, const Spec& spec, Reading reading = Reading::AsCondition);
    Literal holds(Candidate& node, const Condition& condition);
    Literal hasVersion(Candidate& node, const Spec& spec);
    Literal hasSetting(Candidate& node, const Setting& setting);
    Literal provides(Candidate& node, const QString& name, const Versions& versions = {});

    /// The nodes that a ^ or a % of this one may mean. What is asked of them is not looked at.
    EdgeVars reached(Candidate& node, const Spec& dependency, Reading reading);

    /// Whether a path leads from one to the other: of any edges, or of those that stay.
    Literal leadsTo(Candidate& from, Candidate& to, bool linkOrRunOnly);

    /// The literals that `leadsTo` has made so far.
    QHash<const Candidate*, Literal> pathsFrom(const Candidate& from, bool linkOrRunOnly) const {
        return m_paths.value({&from, linkOrRunOnly});
    }

    /// Notes that the values of a spec have been asked for whenever `cause` holds.
    void noteSetter(Candidate& node, const Spec& spec, Literal cause);
    void noteSetter(Candidate& node, const Setting& setting, Literal cause, int depth = 0);

private:
    const std::vector<Candidate*>& declare(const QString& name);
    const Virtual& declareVirtual(const QString& name);
    void declareAttributes(Candidate& node);
    void declareDependencies(Candidate& node);
    void declareEdges(DependencyVars& needed);
    Literal valueOf(VariantVars& variantVars, const QString& value);
    Literal unknown(const Candidate& node);
    Literal hasDependency(Candidate& node, const Spec& dependency, Reading reading);

    const Scope m_scope;
    Assumptions m_assumptions;
    QHash<Assumption, Literal> m_selectors;
    std::map<Reading, QHash<std::pair<const Candidate*, const Spec*>, Literal>> m_satisfied;
    QHash<std::pair<const Candidate*, bool>, QHash<const Candidate*, Literal>> m_paths;
    QHash<std::pair<const Candidate*, QString>, Literal> m_provided;
};

} // namespace cairn::spack
