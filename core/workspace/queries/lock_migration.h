// A lock of format 1 names each Spack package as NAME/VERSION-HASH, with a hash that was Cairn's
// own. Such a lock still pins the versions, the recipes, the dependencies and the sources. Only its
// hashes knew the variants. These functions read it as a lock of today's format.
#pragma once

#include "core/model/host_facts.h"

#include <QJsonObject>

namespace cairn {

/// Returns facts with which the solver prefers the versions that the nodes of such a lock name.
HostFacts preferringVersionsOf(const QJsonObject& formerNodes, HostFacts facts);

/// Renames the nodes of such a lock to those of `present` that have the same name and version.
QJsonObject withPresentHashes(const QJsonObject& formerNodes, const QJsonObject& present);

} // namespace cairn
