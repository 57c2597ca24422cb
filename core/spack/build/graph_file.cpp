#include "core/spack/build/graph_file.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/solve/node_record.h"
#include "core/spack/spec/platform.h"

namespace cairn::spack {
namespace {

QJsonObject externalJson(const External& external) {
    return {{"spec", external.spec.toText()},
            {"prefix", external.prefix},
            {"modules", jsonArray(external.modules)},
            {"attributes", external.attributes}};
}

/// What the solver has decided about a node.
QJsonObject solvedJson(const SolvedNode& node) {
    QJsonObject flags;
    QJsonObject source;
    for (const Setting& setting : node.concrete->flags) {
        const QString text = setting.values.join(',');
        if (setting.kind == Setting::Kind::Flags)
            flags[setting.name] = jsonArray(text.split(' ', Qt::SkipEmptyParts));
        else
            source[setting.name] = text;
    }
    const auto needJson = [&](const ConcreteEdge& need) {
        return QJsonObject{{"hash", node.targetOf(need).hash},
                           {"types", jsonArray(namesOf(need.uses))},
                           {"virtuals", jsonArray(need.virtuals)}};
    };
    QJsonObject json{{"name", node.name},
                     {"version", node.version},
                     {"hash", node.hash},
                     {"variants", toJson(node.variants)},
                     {"choices", jsonArray(node.choices())},
                     {"recipe", node.concrete->recipe},
                     {"os", node.platform().os},
                     {"target", node.platform().target},
                     {"flags", flags},
                     {"source", source},
                     {"needs", jsonArray(node.concrete->needs, needJson)}};
    if (const External* external = node.external())
        json["external"] = externalJson(*external);
    else if (const External* compiler = node.outcome->sitePackages.hostCompiler())
        json["compiler"] = QJsonObject{{"name", compiler->spec.name},
                                       {"version", compiler->spec.versions.single()->text()},
                                       {"prefix", compiler->prefix},
                                       {"external", externalJson(*compiler)}};
    return json;
}

QString pathOf(const Module& module) {
    const bool isNamedByFolder =
        module.file->name() == u"package.py" && !module.name.endsWith(u".package");
    return "recipes/" + QString(module.name).replace('.', '/') +
           (isNamedByFolder ? "/package.py" : ".py");
}

} // namespace

QString installRootOf(const HostSettings& host) {
    return host.tree.softwareFolder.isEmpty() ? host.tree.prefix : host.tree.softwareFolder;
}

QString installFolderOf(const SolvedNode& node, const HostSettings& host) {
    if (const External* external = node.external())
        return external->prefix;
    if (!node.formerFolder.isEmpty())
        return node.formerFolder;
    return compose("%1/linux-%2/%3-%4-%5", installRootOf(host), node.platform().target, node.name,
                   node.version, node.hash);
}

QJsonObject packageAttributesOf(const SolvedNode& node) {
    return node.outcome->sitePackages.site()[node.name].attributes;
}

QJsonObject graphFile(const SolvedGraph& graph, const HostSettings& host, const Borrowed& borrowed,
                      const PackageLoader& loader) {
    const auto describe = [&](const SolvedNode& node) {
        const Module module = loader.moduleOf(*node.file);
        QJsonObject facts = solvedJson(node);
        facts["prefix"] = borrowed.value(node.hash, installFolderOf(node, host));
        if (borrowed.contains(node.hash))
            facts["borrowed"] = true;
        if (const QJsonObject attributes = packageAttributesOf(node); !attributes.isEmpty())
            facts["package_attributes"] = attributes;
        facts["module"] = module.name;
        facts["legacy"] = module.legacy;
        return facts;
    };
    return {{"nodes", jsonArray(graph.nodes, describe)},
            {"targets", Platform::table()},
            {"cores", host.scheduler.cores}};
}

QJsonObject specsFile(const SolvedGraph& graph, const Borrowed& borrowed) {
    QJsonObject records;
    QJsonObject elsewhere;
    for (const SolvedNode& node : graph.nodes) {
        records[node.hash] = node.concrete->record;
        if (const QString prefix = borrowed.value(node.hash, node.formerFolder); !prefix.isEmpty())
            elsewhere[node.hash] = prefix;
    }
    const auto hashOf = [&](qsizetype root) { return graph.nodes[root].hash; };
    return {{"format", 1},
            {"nodes", records},
            {"roots", jsonArray(graph.roots, hashOf)},
            {"elsewhere", elsewhere}};
}

Files runtimeFiles(const QJsonObject& graph, const QMap<QString, Module>& modules,
                   const PackageLoader& loader) {
    const RecipeSource& source = *loader.context().source;
    Files files{{"spack/wrapper.sh", resource("spack/wrapper.sh")},
                {"spack/sbang.sh", resource("spack/sbang.sh")}};
    const Files runtime = resourceFolder("python/spack");
    for (const auto& [name, bytes] : runtime.asKeyValueRange())
        files["spack/" + name] = bytes;
    QJsonObject index{{hostModule, asModule(loader.context().host)}};
    for (const auto& [name, module] : modules.asKeyValueRange()) {
        if (module.folder)
            index[name] = QJsonObject{{"folder", true}};
        if (!module.file)
            continue;
        const QString path = pathOf(module);
        index[name] = QJsonObject{{"name", module.name}, {"legacy", module.legacy}, {"path", path}};
        const QByteArray text = files[path] = source.read(*module.file).value_or("");
        if (!text.contains("package_dir") && !text.contains("__file__"))
            continue;
        const auto others = filesBeside(*module.file, source);
        for (const auto& [below, file] : others.asKeyValueRange())
            files[path.section('/', 0, -2) + '/' + below] = source.read(file).value_or("");
    }
    QJsonObject whole = graph;
    whole["format"] = 1;
    whole["modules"] = index;
    files["graph.json"] = jsonLine(whole);
    return files;
}

QMap<QString, RecipeFile> filesBeside(const RecipeFile& package, const RecipeSource& source) {
    const QString folder = package.path.chopped(package.name().size());
    QMap<QString, RecipeFile> files;
    for (const auto& listing : source.listings()) {
        for (const RecipeFile& file : listing->filesBelow(folder)) {
            if (file.root == package.root && file.revision == package.revision && file != package &&
                !file.path.contains(u"__pycache__/"))
                files.insert(file.path.sliced(folder.size()), file);
        }
    }
    return files;
}

} // namespace cairn::spack
