#include "core/spack/build/graph_file.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/spack/spec/platform.h"

namespace cairn::spack {
namespace {

QString pathOf(const Module& module) {
    const bool isNamedByFolder =
        module.file->name() == u"package.py" && !module.name.endsWith(u".package");
    return "recipes/" + QString(module.name).replace('.', '/') +
           (isNamedByFolder ? "/package.py" : ".py");
}

} // namespace

QString installFolderOf(const Node& node, const HostSettings& host) {
    const QJsonObject& concrete = node.concrete;
    if (node.state == Node::State::External)
        return concrete["external"]["prefix"].toString();
    return compose(
        "%1/linux-%2/%3-%4-%5", host.softwareFolder.isEmpty() ? host.prefix : host.softwareFolder,
        concrete["target"].toString(), node.name, node.version, node.details["hash"].toString());
}

QJsonObject graphFile(const Graph& graph, const HostSettings& host, const PackageLoader& loader) {
    const auto describe = [&](const Node& node) {
        const Module module = loader.moduleOf(*node.file);
        QJsonObject facts = node.concrete;
        facts["name"] = node.name;
        facts["version"] = node.version;
        facts["hash"] = node.details["hash"];
        facts["variants"] = node.details["variants"];
        facts["prefix"] = installFolderOf(node, host);
        facts["module"] = module.name;
        facts["legacy"] = module.legacy;
        return facts;
    };
    QJsonObject targets;
    for (const QString& target : Platform::knownTargets())
        targets[target] = jsonArray(Platform::parentsOf(target));
    return {
        {"nodes", jsonArray(graph.nodes, describe)}, {"targets", targets}, {"cores", host.cores}};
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
