#include "core/spack/config/lock_file.h"

#include "core/base/json.h"
#include "core/base/json_file.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/text_map.h"
#include "core/graph/comparison.h"
#include "core/spack/spec/graph_node.h"

namespace cairn::spack {
namespace {

constexpr int oldestVersion = 4;
constexpr int oldestBuildableVersion = 6;
constexpr int newestVersion = 7;
/// The readers of a graph follow its edges by recursion.
constexpr qsizetype longestLockedChain = 1000;

Node lockedNode(const QString& hash, const QJsonObject& spec, const PackageLoader& loader) {
    QMap<QString, VariantValue> variants;
    const QJsonObject parameters = spec["parameters"].toObject();
    for (const QString& name : parameters.keys()) {
        QStringList values = stringsOf(parameters[name]);
        values.sort();
        if (parameters[name].isBool())
            variants[name] = parameters[name].toBool();
        else if (!values.isEmpty() && name != u"patches")
            variants[name] = values.join(',');
    }
    Node node = nodeOf(spec["name"].toString(), spec["version"].toString(), hash, variants,
                       spec.contains("external"));
    node.file = loader.fileOf(node.name);
    return node;
}

/// Adds the hashes that each node depends on, for a lock and the locks within it.
void addLockedNeeds(QHash<QString, QStringList>& needs, const QJsonObject& content) {
    const QJsonObject specs = content["concrete_specs"].toObject();
    for (auto spec = specs.begin(); spec != specs.end(); ++spec) {
        const QJsonArray edges = spec->toObject().value("dependencies").toArray();
        needs[spec.key()] +=
            mapped(edges, [](const QJsonValue& edge) { return edge["hash"].toString(); });
    }
    for (const QJsonValue included : content["include_concrete"].toObject())
        addLockedNeeds(needs, included.toObject());
}

/// Takes the graph apart from the top, one level at a time. The nodes of a cycle never come free.
Result<> checkChains(const QJsonObject& content, const Location& place) {
    QHash<QString, QStringList> needs;
    addLockedNeeds(needs, content);
    QHash<QString, qsizetype> dependents;
    for (const QStringList& hashes : std::as_const(needs)) {
        for (const QString& hash : hashes)
            ++dependents[hash];
    }
    QStringList level =
        filtered(needs.keys(), [&](const QString& hash) { return !dependents.contains(hash); });
    for (qsizetype depth = 0; !level.isEmpty(); ++depth) {
        if (depth == longestLockedChain)
            return failure(
                "too-large",
                compose("A chain of dependencies in a lock may have %1 nodes.", longestLockedChain),
                place);
        for (const QString& hash : std::exchange(level, {})) {
            for (const QString& need : needs.take(hash)) {
                if (--dependents[need] == 0)
                    level.append(need);
            }
        }
    }
    if (!needs.isEmpty())
        return failure("bad-lock", "The dependencies in the lock form a cycle.", place);
    return {};
}

Result<QJsonObject> contentOf(const RecipeFile& lock, const PackageLoader& loader) {
    const QByteArray bytes = CAIRN_TRY(loader.context().source->read(lock, SpackLock::sizeLimit));
    const QJsonObject content = CAIRN_TRY(parseJsonFile(bytes, lock.id()));
    if (const int version = content["_meta"]["lockfile-version"].toInt(); version < oldestVersion)
        return failure("bad-lock",
                       compose("Cairn reads lock files from version %1 on, and this is version %2.",
                               oldestVersion, version),
                       {lock.id()});
    CAIRN_TRY(checkChains(content, {lock.id()}));
    return content;
}

QList<SpackLock::Root> rootsIn(const QJsonObject& content) {
    return mapped(content["roots"].toArray(), [](const QJsonValue& root) {
        return SpackLock::Root{root["hash"].toString(), root["spec"].toString(),
                               root["group"].toString("default")};
    });
}

/// Adds the nodes of a lock, and the nodes and roots of the locks within it.
Result<> addContent(SpackLock& lock, const QJsonObject& content) {
    const QJsonObject specs = content["concrete_specs"].toObject();
    for (auto spec = specs.begin(); spec != specs.end(); ++spec) {
        QJsonObject record = spec->toObject();
        record["hash"] = spec.key();
        lock.nodes.add(CAIRN_TRY(Prebuilt::fromRecord(record, Prebuilt::Origin::Solved)));
    }
    for (const QJsonValue included : content["include_concrete"].toObject()) {
        lock.includedRoots += rootsIn(included.toObject());
        CAIRN_TRY(addContent(lock, included.toObject()));
    }
    return {};
}

Result<> checkWhole(const SpackLock& lock) {
    QStringList hashes = mapped(lock.roots + lock.includedRoots, &SpackLock::Root::hash);
    for (const SharedPrebuilt& node : lock.nodes.byHash())
        hashes += mapped(node->edges, &Prebuilt::Edge::hash);
    for (const QString& hash : std::as_const(hashes)) {
        if (!lock.nodes.find(hash))
            return failure("bad-lock", compose("The lock names the node %1, but lacks it.", hash));
    }
    return {};
}

} // namespace

Result<SpackLock> SpackLock::read(const RecipeFile& file, const PackageLoader& loader) {
    const QJsonObject content = CAIRN_TRY(contentOf(file, loader));
    const int version = content["_meta"]["lockfile-version"].toInt();
    if (version < oldestBuildableVersion || version > newestVersion)
        return failure("bad-lock",
                       compose("This lock has version %1. Cairn builds versions %2 and %3, which "
                               "Spack 1.0 to 1.3 write.",
                               version, oldestBuildableVersion, newestVersion),
                       {file.id()});
    SpackLock lock{rootsIn(content)};
    const Result<> done = addContent(lock, content).and_then([&] { return checkWhole(lock); });
    if (!done)
        return failure(done.error().code, done.error().message, {file.id()});
    return lock;
}

Result<> SpackLock::checkPackages(const PackageLoader& loader) const {
    for (const SharedPrebuilt& node : nodes.byHash()) {
        if (!loader.has(node->name))
            return failure(
                "unknown-package",
                compose("The lock has %1, but no repository has such a package.", node->name));
    }
    return {};
}

QByteArray SpackLock::empty() {
    const QJsonObject meta{{"file-type", "spack-lockfile"},
                           {"lockfile-version", oldestBuildableVersion},
                           {"specfile-version", 5}};
    return jsonLine({{"_meta", meta}, {"roots", QJsonArray()}, {"concrete_specs", QJsonObject()}});
}

std::optional<RecipeFile> spackLockOf(const RecipeFile& stack, const RecipeSource& source) {
    const RecipeFile owner = stack.sibling("spack.yaml");
    if (stack != owner && source.contains(owner))
        return std::nullopt;
    return stack.sibling("spack.lock");
}

Result<Graph> readLock(const RecipeFile& lock, const PackageLoader& loader) {
    const QJsonObject content = CAIRN_TRY(contentOf(lock, loader));
    const QJsonObject specs = content["concrete_specs"].toObject();
    Graph graph;
    QHash<QString, qsizetype> places;
    const std::function<qsizetype(const QString&)> add = [&](const QString& hash) -> qsizetype {
        if (places.contains(hash) || !specs.contains(hash))
            return places.value(hash, -1);
        Node node = lockedNode(hash, specs[hash].toObject(), loader);
        for (const QJsonValue edge : specs[hash]["dependencies"].toArray()) {
            const QStringList types =
                stringsOf(edge["parameters"]["deptypes"]) + stringsOf(edge["type"]);
            if (const qsizetype to = add(edge["hash"].toString()); to >= 0)
                node.edges.append(
                    {to, types == QStringList{"build"} ? Edge::Kind::Build : Edge::Kind::Run});
        }
        graph.nodes.append(node);
        return places[hash] = graph.nodes.size() - 1;
    };
    for (const QJsonValue root : content["roots"].toArray()) {
        if (const qsizetype node = add(root["hash"].toString()); node >= 0)
            graph.roots.append(node);
    }
    return graph;
}

Problems lockDifferences(const RecipeFile& stack, const Graph& graph, const PackageLoader& loader) {
    const RecipeSource& source = *loader.context().source;
    const std::optional<RecipeFile> lock = spackLockOf(stack, source);
    if (!lock || !source.contains(*lock))
        return {};
    auto locked = readLock(*lock, loader);
    if (!locked || locked->roots.isEmpty())
        return {};
    const Comparison comparison = Comparison::of(*locked, graph);
    Problems problems;
    const auto list = [&](const char* pattern, const QStringList& items) {
        for (const QString& item : items)
            problems.append({"lock-differs", compose(pattern, item), {lock->id()}, Severity::Hint});
    };
    list("From Spack's lock to Cairn's graph: %1.", comparison.changed);
    list("Only Spack's lock has %1.", comparison.removed);
    list("Only Cairn's graph has %1.", comparison.added);
    return problems;
}

} // namespace cairn::spack
