#pragma once

#include "core/model/graph.h"

#include <QHash>
#include <QSet>

namespace cairn {

/// What differs between two graphs, software by software, in the order of the names.
struct Comparison {
    struct Mark {
        enum class Kind { Added, Removed, Changed };

        Kind kind;
        QString text; ///< "1.3 → 1.3.1" for one that has changed.
    };

    QStringList added;   ///< "zlib 1.3.1"
    QStringList removed; ///< The same.
    QStringList changed; ///< "zlib 1.3 → 1.3.1", or "hdf5 +mpi → ~mpi".

    Graph both;                 ///< The later graph, with the removed nodes under their askers.
    QHash<QString, Mark> marks; ///< By the ids in that.

    /// A variant that only one side has is no difference. `rewritten` has the ids of later nodes
    /// whose recipes have another text.
    static Comparison of(const Graph& before, const Graph& after,
                         const QSet<QString>& rewritten = {});

    bool isEmpty() const { return marks.isEmpty(); }
};

} // namespace cairn
