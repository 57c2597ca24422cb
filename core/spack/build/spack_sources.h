#pragma once

#include "core/model/job.h"
#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// The downloads of one node. Cairn fetches them, and hands them to Spack in a mirror.
struct SpackSources {
    QList<Source> sources;
    /// For each source by name: its paths in a mirror, less the ending.
    QJsonObject places;

    /// `inputs` is what resources/python/spack/inputs.py says of the node.
    static SpackSources of(const SolvedNode& node, const QJsonObject& inputs);
};

} // namespace cairn::spack
