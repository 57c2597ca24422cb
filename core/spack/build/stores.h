#pragma once

#include "core/model/analysis.h"
#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// A place that has built nodes, as the host has just read it.
struct Store {
    enum class Kind {
        Cairn, ///< The tree of Cairn's own builder.
        Spack, ///< A store of Spack's below the prefix.
        Upstream,
        Cache,
    };

    Kind kind = Kind::Cairn;
    QString location; ///< The root folder, or the URL of a build cache.
    QString name;     ///< The name that the configuration gives to an upstream or a build cache.
    Location declaration;
    QList<SharedSpec> include; ///< As in a BuildCache.
    QList<SharedSpec> exclude;
    QString stamp; ///< It changes when the store's contents do.
    QString fault; ///< Why the store cannot be read, if it cannot.

    /// The newest come first. Those that the store only knows as dependencies have Origin::Solved.
    QList<Prebuilt> nodes;
    QHash<QString, QString> prefixes; ///< For each node that the store really has, by its hash.
};

/// In the order of Kind, which is the order of preference. Stores with no index are left out.
using Stores = QList<Store>;

/// Lets readStores() keep what it has read from this host, for as long as the facts live.
void keepStoresIn(HostFacts& facts);

/// Reads the stores below the prefix, and the upstreams and build caches of the site. It costs one
/// round trip, and only a store that has changed is sent again. A web server is not asked while a
/// configuration file has unsaved changes, so that typing never uses the network.
Result<Stores> readStores(const Site& site, const HostSettings& host, HostAgent& agent,
                          const Context& context);

/// All the nodes of the stores. Each has the origin that is best for it.
PrebuiltIndex prebuiltIn(const Stores& stores);

/// The best store that has the node, or null.
const Store* storeHolding(const Stores& stores, const QString& hash);

/// A warning for each store that cannot be read.
Problems faultsOf(const Stores& stores);

/// Says which nodes of the graph are installed or are in a build cache. Adds the faults, and names
/// the builds that Spack would have reused if the host does not reuse.
void addWhereabouts(Work& work, const SolvedGraph& graph, const Stores& stores,
                    const HostSettings& host);

} // namespace cairn::spack
