#include "core/spack/build/former_installs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/build/jobs.h"
#include "core/spack/spec/graph_node.h"
#include "core/spack/spec/target.h"

#include <QRegularExpression>

namespace cairn::spack {
namespace {

/// A former install that has been rebuilt in its place has Spack's record, and still its old name.
bool isFormer(const InstallRecord& record) {
    const QString hash = record.asStored["spack"]["hash"].toString();
    return record.configuration && (hash.isEmpty() || !record.installFolder.endsWith(hash));
}

QStringList withoutPlatform(const QStringList& choices) {
    QStringList words = filtered(choices, [](const QString& word) {
        return Setting::kindOf(word.section('=', 0, 0)) != Setting::Kind::Platform;
    });
    words = mapped(words, [](const QString& word) { return word.simplified(); });
    words.sort();
    return words;
}

QString withoutHash(const QString& module) {
    return module.section('-', 0, -2);
}

QString newestGenericFor(const QString& target) {
    const QStringList lineage = Target::named(target).lineage;
    const auto isGeneric = [](const QString& name) { return Target::named(name).vendor.isEmpty(); };
    return filtered(lineage, isGeneric).value(0);
}

/// Earlier releases built for the newest generic target of the host, unless asked for another.
bool acceptsTarget(const SolvedNode& node, const QString& target) {
    const Platform& own = node.platform();
    if (target == own.target)
        return true;
    const SitePackages& sitePackages = node.outcome->sitePackages;
    const PackageLoader& loader = sitePackages.loader();
    const QString ofHost = loader.packageCache().targetOf(loader.context().host);
    if (target != newestGenericFor(ofHost) || !sitePackages.site()["all"].targets.isEmpty())
        return false;
    QList<SharedSpec> asked = mapped(node.outcome->solver.request(), &RequestedSpec::spec);
    for (const Requirement& rule : node.concrete->package->requirements)
        asked += rule.specs;
    const auto rulesOut = [&](const Setting& setting) {
        return setting.kind == Setting::Kind::Platform && own.hasTarget(setting) &&
               !Platform{own.os, target}.hasTarget(setting);
    };
    return std::ranges::none_of(asked, [&](const SharedSpec& spec) {
        return std::ranges::any_of(spec->nodes(), [&](const Spec* part) {
            return std::ranges::any_of(part->settings, rulesOut);
        });
    });
}

/// A record names an external only by its version. That is also enough for a build tool, which may
/// have been removed since.
bool hasNeedsOf(const SolvedNode& node, const SolvedGraph& graph,
                const QMap<QString, QString>& needs) {
    QSet<QString> found;
    for (const Edge& edge : node.edges) {
        const SolvedNode& need = graph.nodes[edge.to];
        const QString module = needs.value(need.name);
        if (need.isBuilt() && edge.isForRunning() ? module == need.module
                                                  : withoutHash(module) == withoutHash(need.module))
            found.insert(need.name);
    }
    const auto isFound = [&](const Edge& edge) {
        const QString& name = graph.nodes[edge.to].name;
        return name == replacedPackage || found.contains(name);
    };
    return found.size() == needs.size() && std::ranges::all_of(node.edges, isFound);
}

bool isBuildOf(const SolvedNode& node, const SolvedGraph& graph, const InstallRecord& record) {
    static const QRegularExpression targetWord("^target=");
    const BuildConfiguration& built = *record.configuration;
    if (const Prebuilt* given = node.concrete->prebuilt;
        given && given->prefix == record.installFolder)
        return true;
    const QString target = built.choices.filter(targetWord).value(0).section('=', 1);
    return record.fingerprint == node.concrete->recipe &&
           withoutPlatform(built.choices) == withoutPlatform(node.choices()) &&
           hasNeedsOf(node, graph, built.needs) && acceptsTarget(node, target);
}

} // namespace

void adoptFormerInstalls(SolvedGraph& graph, const FormerInstalls& installs) {
    QHash<QString, QList<const InstallRecord*>> byName;
    for (const InstallRecord& record : installs.records)
        byName[record.configuration->name].append(&record);
    QSet<QString> taken;
    for (SolvedNode& node : graph.nodes) {
        const Node own = nodeOf(node.name, node.version, node.hash, {}, false);
        node.id = own.id;
        node.module = own.module;
        node.formerFolder.clear();
        const QList<const InstallRecord*> records = byName.value(node.name);
        const auto fitting = std::ranges::find_if(records, [&](const InstallRecord* record) {
            return !taken.contains(record->id) && isBuildOf(node, graph, *record);
        });
        if (fitting == records.end() || !node.isBuilt() || installs.currentIds.contains(node.id))
            continue;
        node.id = *taken.insert((*fitting)->id);
        node.module = (*fitting)->module;
        node.formerFolder = (*fitting)->installFolder;
    }
}

Result<QList<InstallRecord>> installsNamedIn(const SolvedGraph& graph, const QString& prefix,
                                             HostAgent& agent) {
    if (graph.nodes.isEmpty())
        return {};
    const auto start = [](const SolvedNode& node) { return QString(node.name + '-'); };
    const QJsonObject answer = CAIRN_TRY(agent.ask(
        "configurations", {{"prefix", prefix}, {"starts", jsonArray(graph.nodes, start)}}));
    return mapped(answer["records"].toArray(), [](const QJsonValue& stored) {
        return InstallRecord::fromJson(stored.toObject());
    });
}

Result<std::optional<EcosystemFacts>> findFormerInstalls(const SolvedStack& stack,
                                                         const HostSettings& host, HostAgent& agent,
                                                         const QList<InstallRecord>& records,
                                                         const HostFacts& facts) {
    const SolvedGraph& graph = stack.graph;
    FormerInstalls installs;
    for (const InstallRecord& record : records) {
        if (isFormer(record))
            installs.records.append(record);
        else
            installs.currentIds.insert(record.id);
    }
    if (!installs.records.isEmpty() &&
        CAIRN_TRY(isBuiltBySpack(stack.environment, host, agent, facts)))
        installs = {};
    SolvedGraph revised = graph;
    adoptFormerInstalls(revised, installs);
    if (mapped(revised.nodes, &Node::id) == mapped(graph.nodes, &Node::id))
        return std::nullopt;
    EcosystemFacts known = facts.ofEcosystems;
    known.set(installs);
    return known;
}

} // namespace cairn::spack
