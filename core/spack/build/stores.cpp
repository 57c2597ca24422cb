#include "core/spack/build/stores.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/solve/satisfies.h"

#include <mutex>

namespace cairn::spack {
namespace {

/// The names that resources/python/runner/agent/spack_stores.py has for each Store::Kind.
const QStringList& storeKinds() {
    static const QStringList names{"cairn", "store", "upstream", "cache"};
    return names;
}

/// What has been read from one host before, by location.
struct StoreMemory {
    std::mutex mutex;
    QHash<QString, Store> stores;
};

Prebuilt::Origin originIn(Store::Kind kind) {
    if (kind == Store::Kind::Upstream)
        return Prebuilt::Origin::Upstream;
    return kind == Store::Kind::Cache ? Prebuilt::Origin::Cache : Prebuilt::Origin::Installed;
}

/// A node that cannot be read is left out, so that it does not hide the rest of its store.
Store storeIn(const QJsonObject& answer) {
    Store store{.kind = static_cast<Store::Kind>(storeKinds().indexOf(answer["kind"].toString())),
                .location = answer["location"].toString(),
                .stamp = answer["stamp"].toString(),
                .fault = answer["fault"].toString()};
    const QJsonArray nodes = answer["nodes"].toArray();
    for (const QJsonValue entry : nodes) {
        const QString path = entry["path"].toString();
        const auto origin = path.isEmpty() ? Prebuilt::Origin::Solved : originIn(store.kind);
        Result<Prebuilt> node = Prebuilt::fromRecord(entry["spec"].toObject(), origin, path);
        if (!node)
            continue;
        if (!path.isEmpty())
            store.prefixes.insert(node->hash, path);
        store.nodes.append(std::move(*node));
    }
    return store;
}

Stores storesNamedBy(const Site& site, const HostSettings& host) {
    Stores named{{Store::Kind::Cairn, installRootOf(host)}};
    for (const InstallTree& upstream : site.upstreams)
        named.append({Store::Kind::Upstream, upstream.root, upstream.name, upstream.location});
    for (const BuildCache& cache : site.buildCaches)
        named.append({Store::Kind::Cache, cache.url, cache.name, cache.location, cache.include,
                      cache.exclude});
    return named;
}

bool mayUseNetwork(const HostSettings& host, const Context& context) {
    const auto isConfiguration = [](const RecipeFile& file) {
        return file.name().endsWith(u".yaml") || file.name().endsWith(u".yml");
    };
    const bool isTyping =
        context.source && std::ranges::any_of(context.source->drafts(), isConfiguration);
    return !host.transport.offline && !isTyping;
}

/// As in Spack, the filters of a build cache limit what is fetched, and not what is reused.
bool mayFetch(const Store& cache, const SolvedNode& node) {
    const Solution& solution = *node.outcome->solution;
    const auto fits = [&](const SharedSpec& spec) {
        return (spec->name.isEmpty() || spec->name == node.name) &&
               satisfies(solution, node.concrete - solution.nodes.constData(), *spec,
                         node.outcome->sitePackages);
    };
    return cache.kind == Store::Kind::Cache && cache.prefixes.contains(node.hash) &&
           (cache.include.isEmpty() || std::ranges::any_of(cache.include, fits)) &&
           std::ranges::none_of(cache.exclude, fits);
}

QString sentenceAbout(const Store& store, const QString& hash) {
    const QString prefix = store.prefixes.value(hash);
    return store.kind == Store::Kind::Upstream
               ? compose("The upstream %1 has it, in %2.", store.name, prefix)
               : compose("It is in %1.", prefix);
}

/// Spack reuses by default, and Cairn only on request. A new version in Cairn's own tree is no
/// surprise, so that tree counts only if the configuration itself asks for reuse.
Problems noticeOfUnusedBuilds(const QList<const SolvedNode*>& unbuilt, const Stores& stores,
                              const HostSettings& host) {
    if (unbuilt.isEmpty() || host.spack.preferInstalled)
        return {};
    const Reuse& reuse = unbuilt.first()->outcome->sitePackages.site().reuse;
    const bool isAsked = !reuse.location.file.isEmpty();
    QSet<QString> built;
    for (const Store& store : stores) {
        for (const Prebuilt& node : store.nodes) {
            if (node.origin != Prebuilt::Origin::Solved &&
                (isAsked || store.kind != Store::Kind::Cairn))
                built.insert(node.name);
        }
    }
    const auto hasOther = [&](const SolvedNode* node) {
        return !node->concrete->prebuilt && built.contains(node->name);
    };
    const auto other = std::ranges::find_if(unbuilt, hasOther);
    if (!reuse.dependencies || other == unbuilt.end())
        return {};
    return {{"unused-setting",
             compose("A store or a build cache has another build of %1, which Spack might reuse. "
                     "Cairn reuses only with --reuse, or if the host has prefer_installed.",
                     (*other)->name),
             reuse.location,
             isAsked ? Severity::Warning : Severity::Hint,
             {settingFix("Prefer what is built", host, "prefer_installed", "true")}}};
}

} // namespace

void keepStoresIn(HostFacts& facts) {
    facts.ofEcosystems.set(std::make_shared<StoreMemory>());
}

Result<Stores> readStores(const Site& site, const HostSettings& host, HostAgent& agent,
                          const Context& context) {
    const auto& kept = context.host.ofEcosystems.get<std::shared_ptr<StoreMemory>>();
    const auto memory = kept ? kept : std::make_shared<StoreMemory>();
    const std::scoped_lock lock(memory->mutex);
    QJsonObject stamps;
    for (const Store& store : std::as_const(memory->stores))
        stamps[store.location] = store.stamp;
    const Stores named = storesNamedBy(site, host);
    const auto sourceJson = [](const Store& store) {
        return QJsonObject{{"kind", storeKinds()[std::to_underlying(store.kind)]},
                           {"location", store.location}};
    };
    const QJsonObject tree{{"prefix", host.tree.prefix},
                           {"software_root", host.tree.softwareRoot()}};
    const QJsonObject reply =
        CAIRN_TRY(agent.ask("spack_stores", {{"tree", tree},
                                             {"sources", jsonArray(named, sourceJson)},
                                             {"known", stamps},
                                             {"may_fetch", mayUseNetwork(host, context)}}));
    Stores stores;
    const QJsonArray answers = reply["stores"].toArray();
    for (const QJsonValue answer : answers) {
        Store& store = memory->stores[answer["location"].toString()];
        if (store.stamp != answer["stamp"].toString())
            store = storeIn(answer.toObject());
        stores.append(store);
        if (const Store* setting = findBy(named, &Store::location, store.location)) {
            stores.last().name = setting->name;
            stores.last().declaration = setting->declaration;
            stores.last().include = setting->include;
            stores.last().exclude = setting->exclude;
        }
    }
    return stores;
}

PrebuiltIndex prebuiltIn(const Stores& stores) {
    PrebuiltIndex index;
    for (const bool isBuilt : {true, false}) {
        for (const Store& store : stores) {
            for (const Prebuilt& node : store.nodes) {
                if ((node.origin != Prebuilt::Origin::Solved) == isBuilt)
                    index.add(node);
            }
        }
    }
    return index;
}

/// Cairn's tree also knows the installs of other stores that it has been built with.
const Store* storeHolding(const Stores& stores, const QString& hash) {
    const Store* borrower = nullptr;
    for (const Store& store : stores) {
        const QString prefix = store.prefixes.value(hash);
        if (prefix.isEmpty())
            continue;
        if (store.kind == Store::Kind::Cairn && !prefix.startsWith(store.location + "/linux-"))
            borrower = &store;
        else if (store.kind != Store::Kind::Cache || !borrower)
            return &store;
    }
    return borrower;
}

Problems faultsOf(const Stores& stores) {
    Problems problems;
    for (const Store& store : stores) {
        if (store.fault.isEmpty())
            continue;
        const QString name = store.name.isEmpty() ? withoutSecret(store.location) : store.name;
        problems.append({"unread-store",
                         compose("Cairn uses nothing from %1. %2", name, store.fault),
                         store.declaration, Severity::Warning});
    }
    return problems;
}

void addWhereabouts(Work& work, const SolvedGraph& graph, const Stores& stores,
                    const HostSettings& host) {
    work.problems += faultsOf(stores);
    QList<const SolvedNode*> unbuilt;
    for (const SolvedNode& node : graph.nodes) {
        const Store* store = node.external() ? nullptr : storeHolding(stores, node.hash);
        const auto offersIt = [&](const Store& cache) { return mayFetch(cache, node); };
        if (store && store->kind != Store::Kind::Cache)
            work.installedElsewhere.insert(node.id, sentenceAbout(*store, node.hash));
        else if (const Store* cache = findBy(stores, offersIt, true))
            work.inCaches.insert(node.id, cache->name);
        else if (node.isBuilt() && node.formerFolder.isEmpty())
            unbuilt.append(&node);
    }
    work.problems += noticeOfUnusedBuilds(unbuilt, stores, host);
}

} // namespace cairn::spack
