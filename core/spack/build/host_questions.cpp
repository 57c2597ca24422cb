#include "core/spack/build/host_questions.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/model/install_record.h"
#include "core/spack/build/stores.h"
#include "core/spack/package/host_tooling.h"

namespace cairn::spack {
namespace {

/// Tells whether SpackHost::prebuilt is still what the stores hold.
struct OfferedStores {
    QStringList stamps;

    static OfferedStores of(const Stores& stores) {
        return {mapped(stores, [](const Store& store) { return store.location + store.stamp; })};
    }
};

bool dependsOnStores(const Environment& environment, const HostFacts& facts) {
    const auto namesHash = [](const RequestedSpec& requested) {
        return std::ranges::any_of(requested.spec->nodes(),
                                   [](const Spec* node) { return !node->hash.isEmpty(); });
    };
    return facts.ofEcosystems.get<SpackHost>().reusesPrebuilt ||
           std::ranges::any_of(environment.request, namesHash);
}

bool lacksPrefix(const External& external) {
    return external.prefix.isEmpty() && !external.modules.isEmpty();
}

void offerToSolver(const Stores& stores, EcosystemFacts& facts) {
    SpackHost known = facts.get<SpackHost>();
    known.prebuilt = prebuiltIn(stores);
    facts.set(known);
    facts.set(OfferedStores::of(stores));
}

/// As in Spack, only the externals that the graph has are looked for.
Result<> findPrefixes(const SolvedGraph& graph, HostAgent& agent, EcosystemFacts& facts) {
    SpackHost known = facts.get<SpackHost>();
    QList<QStringList> wanted;
    for (const SolvedNode& node : graph.nodes) {
        const External* external = node.external();
        if (external && lacksPrefix(*external) && !known.modulePrefixes.contains(external->modules))
            wanted.append(external->modules);
    }
    if (wanted.isEmpty())
        return {};
    const QJsonArray externals =
        jsonArray(wanted, [](const QStringList& modules) { return jsonArray(modules); });
    const QJsonObject answer = CAIRN_TRY(agent.ask("module_prefixes", {{"externals", externals}}));
    const QStringList prefixes = stringsOf(answer["prefixes"]);
    for (qsizetype i = 0; i < wanted.size(); ++i)
        known.modulePrefixes.insert(wanted[i], prefixes.value(i));
    facts.set(known);
    return {};
}

/// The choices of the installs that have no hash of Spack's, the newest first.
Result<QList<BuildConfiguration>> earlierInstalls(HostAgent& agent, const QString& prefix) {
    const QJsonObject answer = CAIRN_TRY(agent.ask("configurations", {{"prefix", prefix}}));
    const QJsonArray records = answer["records"].toArray();
    QList<BuildConfiguration> found;
    for (const QJsonValue json : records) {
        const InstallRecord record = InstallRecord::fromJson(json.toObject());
        if (record.configuration && !record.knows("spack"))
            found.append(*record.configuration);
    }
    return found;
}

} // namespace

/// Without reuse, no store is read yet, so that a large one does not slow every command down.
Result<> probeStores(const HostProbe& host, const HostSettings& settings, HostFacts& facts) {
    keepStoresIn(facts);
    if (!settings.spack.preferInstalled)
        return {};
    SpackHost known = facts.ofEcosystems.get<SpackHost>();
    known.reusesPrebuilt = true;
    known.preferred = CAIRN_TRY(earlierInstalls(host.agent, settings.tree.prefix));
    facts.ofEcosystems.set(known);
    offerToSolver(CAIRN_TRY(readStores({}, settings, host.agent, {.host = facts})),
                  facts.ofEcosystems);
    return {};
}

bool dependsOnHost(const Environment& environment, const HostFacts& facts) {
    const auto hasModuleAlone = [](const PackageSettings& package) {
        return std::ranges::any_of(package.externals, lacksPrefix);
    };
    // With reuse, the probe has already read the stores below the prefix.
    const Site& site = environment.site;
    const bool isRead = facts.ofEcosystems.get<SpackHost>().reusesPrebuilt &&
                        site.upstreams.isEmpty() && site.buildCaches.isEmpty();
    return (!isRead && dependsOnStores(environment, facts)) ||
           std::ranges::any_of(site.packages, hasModuleAlone);
}

Result<HostFindings> consultStores(const Environment& environment, const SolvedGraph& graph,
                                   const HostSettings& host, HostAgent& agent,
                                   const Context& context) {
    HostFindings findings;
    EcosystemFacts facts = context.host.ofEcosystems;
    if (dependsOnStores(environment, context.host)) {
        const Stores stores = CAIRN_TRY(readStores(environment.site, host, agent, context));
        if (OfferedStores::of(stores).stamps != facts.get<OfferedStores>().stamps)
            offerToSolver(stores, facts);
        // The work names every fault, but only a graph that has been solved has any work.
        if (const Problems faults = faultsOf(stores); graph.nodes.isEmpty() && !faults.isEmpty())
            findings.fault = faults.first();
    }
    CAIRN_TRY(findPrefixes(graph, agent, facts));
    if (facts != context.host.ofEcosystems)
        findings.revisedFacts = facts;
    return findings;
}

} // namespace cairn::spack
