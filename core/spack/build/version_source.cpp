#include "core/spack/build/version_source.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/spack/build/downloads.h"
#include "core/spack/package/node_attributes.h"
#include "core/spack/spec/graph_node.h"

namespace cairn::spack {
namespace {

/// A graph of one node, as resources/python/spack/graph.py takes it.
QJsonObject loneGraphOf(const Package& package, const Version& version,
                        const PackageLoader& loader) {
    const HostFacts& host = loader.context().host;
    const Platform platform{host.distribution, host.architecture};
    const NodeAttributes attributes = NodeAttributes::completed(package, version, {}, platform);
    QJsonObject variants;
    for (const auto& [name, values] : attributes.variants.asKeyValueRange())
        variants[name] = toJson(variantValueOf(values));
    const Module module = loader.moduleOf(package.file);
    const QJsonObject node{{"name", package.name},  {"version", version.text()},
                           {"hash", package.name},  {"variants", variants},
                           {"os", platform.os},     {"target", platform.target},
                           {"needs", QJsonArray()}, {"prefix", ""},
                           {"module", module.name}, {"legacy", module.legacy},
                           {"is_source_only", true}};
    return {{"nodes", QJsonArray{node}}, {"targets", Platform::table()}};
}

} // namespace

Result<VersionSource> VersionSource::of(const Package& package, const Version& version,
                                        PackageLoader& loader) {
    const PackageReader::Builds builds =
        loader.describeBuilds(loneGraphOf(package, version, loader), {package.file});
    const QJsonObject answer = CAIRN_TRY(builds.answers.first());
    if (answer.contains("error"))
        return failure("evaluation",
                       compose("Cannot tell where version %1 comes from. %2", version.text(),
                               answer["error"].toString()),
                       {package.file.id()});
    VersionSource found{.attributes = textsByKey(answer["attributes"])};
    if (answer["code"].isObject())
        found.source = sourceFor(answer["code"].toObject(), package.name, package.file, {});
    return found;
}

} // namespace cairn::spack
