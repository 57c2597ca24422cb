#include "core/spack/build/spack_lock.h"

#include "core/base/json.h"

namespace cairn::spack {

QList<RequestedRoot> requestedRoots(const Environment& environment, const Outcomes& outcomes) {
    QHash<const Spec*, QString> hashes;
    for (const auto& outcome : outcomes) {
        qsizetype next = 0;
        for (const RequestedSpec& requested : outcome->solver.request()) {
            if (const auto& solution = outcome->solution;
                solution && requested.kind == RequestedSpec::Kind::Root)
                hashes[requested.spec.get()] = solution->nodes[solution->roots[next++]].hash;
        }
    }
    QList<RequestedRoot> roots;
    for (const Environment::Group& group : environment.groups) {
        for (const RequestedSpec& requested : group.request) {
            const SpecText& written = requested.source;
            if (const auto hash = hashes.constFind(requested.spec.get()); hash != hashes.constEnd())
                roots.append(
                    {written.editable ? QString::fromUtf8(written.text) : requested.spec->toText(),
                     *hash, group.name});
        }
    }
    return roots;
}

QByteArray spackLock(const SolvedGraph& graph, const QList<RequestedRoot>& roots) {
    constexpr int plainVersion = 6;
    constexpr int versionWithGroups = 7;
    constexpr int specfileVersion = 5;
    const bool hasGroups = std::ranges::any_of(
        roots, [](const RequestedRoot& root) { return root.group != u"default"; });
    QJsonArray listed;
    for (const RequestedRoot& root : roots) {
        QJsonObject entry{{"hash", root.hash}, {"spec", root.spec}};
        if (hasGroups)
            entry["group"] = root.group;
        if (!listed.contains(entry))
            listed.append(entry);
    }
    QJsonObject specs;
    for (const SolvedNode& node : graph.nodes)
        specs[node.hash] = node.concrete->record;
    const QJsonObject meta{{"file-type", "spack-lockfile"},
                           {"lockfile-version", hasGroups ? versionWithGroups : plainVersion},
                           {"specfile-version", specfileVersion}};
    return QJsonDocument({{"_meta", meta}, {"roots", listed}, {"concrete_specs", specs}}).toJson();
}

} // namespace cairn::spack
