#include "core/spack/solve/node_flags.h"

#include "core/base/lists.h"
#include "core/spack/solve/found_commits.h"
#include "core/spack/solve/satisfies.h"

namespace cairn::spack {
namespace {

bool asksForFlags(const Spec& spec) {
    return std::ranges::any_of(spec.settings, isNodeFlag) ||
           !spec.versions.gitReference().isEmpty();
}

void addFlag(ConcreteNode& node, const Setting& added) {
    if (node.externalNode || node.prebuilt)
        return;
    const auto own = std::ranges::find(node.flags, added.name, &Setting::name);
    if (own == node.flags.end()) {
        node.flags.append({added.name, added.values, added.kind});
    } else if (added.kind == Setting::Kind::Flags) {
        QStringList words = wordsOf(*own);
        appendFlags(words, wordsOf(added));
        own->values = words.join(' ').split(',');
    } else {
        own->values = added.values;
    }
}

/// Leaves out what the node's compilers and its recipe have added to its record.
void restoreFlags(Solution& solution, qsizetype index) {
    ConcreteNode& node = solution.nodes[index];
    const Release* release =
        findBy(node.package->releases, &Release::version, node.attributes.version);
    const Versions version =
        Versions::parse(node.prebuilt->record["version"].toString()).value_or(Versions());
    const QString reference = version.gitReference();
    const QString implied = reference.isEmpty() && release ? release->commit : reference;
    node.flags.clear();
    for (const Setting& stored : node.prebuilt->flags) {
        QStringList words = stored.kind == Setting::Kind::Flags ? wordsOf(stored) : stored.values;
        for (const QString& word : flagsOfCompilers(solution, index, stored.name))
            words.removeOne(word);
        if (!words.isEmpty() && (stored.name != u"commit" || words.first() != implied))
            node.flags.append({stored.name, words.join(' ').split(','), stored.kind});
    }
    if (!reference.isEmpty()) {
        node.flags.append({gitReferenceKey, {reference}, Setting::Kind::Source});
        node.gitVersion = version.text();
    }
}

class FlagAssigner {
public:
    FlagAssigner(Solution& solution, const SitePackages& sitePackages)
        : m_solution(solution), m_nodes(solution.nodes), m_sitePackages(sitePackages) {}

    void addFromDependencyLines(qsizetype dependent) {
        const auto imposes = [&](const Dependency& line) {
            return asksForFlags(*line.spec) && holds(dependent, line.when);
        };
        for (const Dependency& line : m_nodes[dependent].package->dependencies) {
            if (!imposes(line))
                continue;
            for (const ConcreteEdge& need : std::as_const(m_nodes[dependent].needs)) {
                if (m_nodes[need.to].package->name == line.spec->name ||
                    need.virtuals.contains(line.spec->name))
                    add(need.to, *line.spec);
            }
        }
    }

    /// Of a requirement's specs, the first one that the node meets counts.
    void addFromRequirements(qsizetype node) {
        const auto asks = [](const SharedSpec& spec) { return asksForFlags(*spec); };
        for (const Requirement& rule : m_nodes[node].package->requirements) {
            if (std::ranges::none_of(rule.specs, asks) || !holds(node, rule.when))
                continue;
            const auto met = std::ranges::find_if(
                rule.specs, [&](const SharedSpec& spec) { return fits(node, *spec); });
            if (met != rule.specs.end())
                add(node, **met);
        }
    }

    void addFromUser(const Spec& spec) {
        for (qsizetype node = 0; node < m_nodes.size(); ++node) {
            if (m_nodes[node].package->name != spec.name || !fits(node, spec))
                continue;
            add(node, spec);
            for (const Setting& setting : spec.settings)
                m_setByUser.insert({node, setting.name});
        }
    }

    /// `cflags==...` reaches all that a node links or runs, except for the nodes that have other
    /// compilers, the compilers' runtimes, and the nodes to which the user gives such flags.
    void propagate() {
        for (const auto& [source, flags] : std::as_const(m_propagated)) {
            for (const ConcreteEdge* edge : runtimeEdgesBelow(m_solution, source)) {
                if (!m_setByUser.contains({edge->to, flags.name}) &&
                    !m_nodes[edge->to].package->tags.contains(u"runtime") &&
                    hasCompilersOf(edge->to, source))
                    addFlag(m_nodes[edge->to], flags);
            }
        }
    }

private:
    bool holds(qsizetype node, const Condition& condition) const {
        return satisfies(m_solution, node, condition, m_sitePackages);
    }

    bool fits(qsizetype node, const Spec& spec) const {
        Spec rest = spec;
        rest.settings.removeIf(isNodeFlag);
        rest.dependencies.removeIf(
            [](const Spec& dependency) { return !dependency.direct || asksForFlags(dependency); });
        return satisfies(m_solution, node, rest, m_sitePackages);
    }

    bool hasCompilersOf(qsizetype node, qsizetype source) const {
        return std::ranges::all_of(m_nodes[source].needs, [&](const ConcreteEdge& compiler) {
            const ConcreteEdge* own = findBy(m_nodes[node].needs, &ConcreteEdge::to, compiler.to);
            return std::ranges::all_of(compiler.virtuals, [&](const QString& name) {
                return !isLanguage(name) || (own && own->virtuals.contains(name));
            });
        });
    }

    void add(qsizetype index, const Spec& spec) {
        ConcreteNode& node = m_nodes[index];
        for (const Setting& setting : filtered(spec.settings, isNodeFlag)) {
            addFlag(node, setting);
            if (setting.propagates)
                m_propagated.append({index, setting});
        }
        if (const QString reference = spec.versions.gitReference();
            !reference.isEmpty() && !node.prebuilt && !node.externalNode) {
            addFlag(node, {gitReferenceKey, {reference}, Setting::Kind::Source});
            node.gitVersion = spec.versions.text();
        }
    }

    const Solution& m_solution;
    QList<ConcreteNode>& m_nodes;
    const SitePackages& m_sitePackages;
    QList<std::pair<qsizetype, Setting>> m_propagated;
    QSet<std::pair<qsizetype, QString>> m_setByUser;
};

} // namespace

bool isNodeFlag(const Setting& setting) {
    return setting.kind == Setting::Kind::Flags || setting.name == u"commit" ||
           setting.name == u"dev_path";
}

QStringList wordsOf(const Setting& flags) {
    QStringList words;
    for (const QString& word : flags.values.join(',').simplified().split(' ', Qt::SkipEmptyParts)) {
        if (words.isEmpty() || word.startsWith('-'))
            words.append(word);
        else
            words.last() += ' ' + word;
    }
    return words;
}

void appendFlags(QStringList& words, const QStringList& more) {
    for (const QString& word : more) {
        words.removeOne(word);
        words.append(word);
    }
}

QStringList flagsOfCompilers(const Solution& solution, qsizetype node, const QString& name) {
    QStringList words;
    for (const ConcreteEdge& need : solution.nodes[node].needs) {
        const ConcreteNode& tool = solution.nodes[need.to];
        if (tool.externalNode && need.uses.testFlag(Use::Build) &&
            tool.package->tags.contains(u"compiler")) {
            const QJsonValue flags = tool.externalNode->external.attributes["flags"][name];
            appendFlags(words, wordsOf({name, {flags.toString()}}));
        }
    }
    return words;
}

void assignFlags(Solution& solution, const Request& request, const SitePackages& sitePackages,
                 const std::shared_future<QStringList>& recipes) {
    for (qsizetype node = 0; node < solution.nodes.size(); ++node) {
        if (solution.nodes[node].prebuilt && !solution.nodes[node].externalNode)
            restoreFlags(solution, node);
    }
    const auto& commits = sitePackages.loader().context().host.ofEcosystems.get<FoundCommits>();
    for (qsizetype i = 0; i < solution.nodes.size() && !commits.byRecipe.isEmpty(); ++i) {
        ConcreteNode& node = solution.nodes[i];
        const QString commit =
            commits.byRecipe.value({recipes.get()[i], node.attributes.version.text()});
        if (!commit.isEmpty())
            addFlag(node, {"commit", {commit}, Setting::Kind::Source});
    }
    FlagAssigner assigner(solution, sitePackages);
    for (qsizetype node = solution.nodes.size() - 1; node >= 0; --node)
        assigner.addFromDependencyLines(node);
    for (qsizetype node = 0; node < solution.nodes.size(); ++node)
        assigner.addFromRequirements(node);
    for (const RequestedSpec& requested : filtered(request, std::not_fn(&RequestedSpec::isProbe))) {
        for (const Spec* spec : requested.spec->nodes()) {
            if (asksForFlags(*spec))
                assigner.addFromUser(*spec);
        }
    }
    assigner.propagate();
}

} // namespace cairn::spack
