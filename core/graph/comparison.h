#pragma once

#include "core/model/graph.h"

#include <QStringList>

namespace cairn {

/// What differs between two graphs, software by software, in the order of the names.
struct Comparison {
    QStringList added;   ///< "zlib 1.3.1"
    QStringList removed; ///< The same.
    QStringList changed; ///< "zlib 1.3 → 1.3.1", or "hdf5 +mpi → ~mpi".

    /// A variant that only one side has is no difference.
    static Comparison of(const Graph& before, const Graph& after);

    bool isEmpty() const { return added.isEmpty() && removed.isEmpty() && changed.isEmpty(); }
};

} // namespace cairn
