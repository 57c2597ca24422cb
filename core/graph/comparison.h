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
        QString text; ///< For a changed node, the change, such as "1.3 → 1.3.1".
    };

    QStringList added;   ///< "zlib 1.3.1"
    QStringList removed; ///< In the same form as `added`.
    QStringList changed; ///< "zlib 1.3 → 1.3.1", or "hdf5 +mpi → ~mpi".

    Graph both; ///< The later graph, plus each removed node below its former dependents.
    QHash<QString, Mark> marks; ///< The marks by node id in `both`.

    /// A variant that only one side has does not count as a difference. `rewritten` has the ids of
    /// the nodes in `after` whose recipe text has changed.
    static Comparison of(const Graph& before, const Graph& after,
                         const QSet<QString>& rewritten = {});

    /// Each mark with the name of its software in the text. A change comes early if it brings many
    /// others with it and many nodes depend on it, as a swapped MPI does.
    QList<Mark> largestFirst() const;

    bool isEmpty() const { return marks.isEmpty(); }
};

} // namespace cairn
