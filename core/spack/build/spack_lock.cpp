#include "core/spack/build/spack_lock.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/solve/locks.h"

#include <QFileInfo>

namespace cairn::spack {
namespace {

/// Spack finds a root in a lock by comparing specs, after it has expanded their toolchains. The
/// user's own text is the safest, unless Cairn has expanded something in it.
QString specInLock(const RequestedSpec& requested) {
    const QString text = requested.spec->toText();
    const Spec written = Spec::parse(requested.source.text).value_or(Spec());
    const bool isAsWritten = written.toText() == text || !written.hash.isEmpty();
    return isAsWritten ? QString::fromUtf8(requested.source.text) : text;
}

bool isInGroup(const RequestedRoot& root) {
    return root.group != u"default";
}

/// Returns the `roots` and the `concrete_specs` of a lock, or of a lock that it includes.
QJsonObject graphInLock(const SolvedGraph& graph, const QList<RequestedRoot>& roots) {
    const bool hasGroups = std::ranges::any_of(roots, isInGroup);
    QJsonArray listed;
    QSet<std::pair<QString, QString>> seen;
    QList<bool> isReached(graph.nodes.size());
    for (const RequestedRoot& root : roots) {
        QJsonObject entry{{"hash", root.hash}, {"spec", root.spec}};
        if (hasGroups)
            entry["group"] = root.group;
        if (!seen.contains({root.group, root.spec + root.hash}))
            listed.append(entry);
        seen.insert({root.group, root.spec + root.hash});
        isReached[graph.places[root.hash]] = true;
    }
    QJsonObject records;
    for (qsizetype i = graph.nodes.size() - 1; i >= 0; --i) {
        if (!isReached[i])
            continue;
        records[graph.nodes[i].hash] = graph.nodes[i].concrete->record;
        for (const Edge& edge : graph.nodes[i].edges)
            isReached[edge.to] = true;
    }
    return {{"roots", listed}, {"concrete_specs", records}};
}

} // namespace

QHash<const Spec*, QString> hashesOfRoots(const Outcomes& outcomes) {
    QHash<const Spec*, QString> hashes;
    for (const auto& outcome : outcomes) {
        qsizetype next = 0;
        for (const RequestedSpec& requested : outcome->solver.request()) {
            if (const auto& solution = outcome->solution;
                solution && requested.kind == RequestedSpec::Kind::Root)
                hashes[requested.spec.get()] = solution->nodes[solution->roots[next++]].hash;
        }
    }
    return hashes;
}

QList<RequestedRoot> requestedRoots(const Environment& environment, const Outcomes& outcomes) {
    const QHash<const Spec*, QString> hashes = hashesOfRoots(outcomes);
    QList<RequestedRoot> roots;
    for (const Environment::Group& group : environment.groups) {
        for (const RequestedSpec& requested : group.request) {
            if (!hashes.contains(requested.spec.get()))
                continue;
            RequestedRoot root{specInLock(requested), hashes[requested.spec.get()]};
            if (group.name == includedGroup)
                root.includedFrom = QFileInfo(requested.source.file.id()).path();
            else
                root.group = group.name;
            roots.append(root);
        }
    }
    return roots;
}

QByteArray spackLock(const SolvedGraph& graph, const QList<RequestedRoot>& roots,
                     IncludedRoots includedRoots) {
    constexpr int plainVersion = 6;
    constexpr int versionWithGroups = 7;
    constexpr int specfileVersion = 5;
    QMap<QString, QList<RequestedRoot>> byFolder;
    for (const RequestedRoot& root : roots)
        byFolder[includedRoots == IncludedRoots::Apart ? root.includedFrom : QString()].append(
            root);
    QJsonObject lock = graphInLock(graph, byFolder.take(QString()));
    QJsonObject included;
    for (const auto& [folder, own] : byFolder.asKeyValueRange())
        included[folder] = graphInLock(graph, own);
    if (!included.isEmpty())
        lock["include_concrete"] = included;
    const int version = std::ranges::any_of(roots, isInGroup) ? versionWithGroups : plainVersion;
    lock["_meta"] = QJsonObject{{"file-type", "spack-lockfile"},
                                {"lockfile-version", version},
                                {"specfile-version", specfileVersion}};
    return QJsonDocument(lock).toJson();
}

} // namespace cairn::spack
