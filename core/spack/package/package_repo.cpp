#include "core/spack/package/package_repo.h"

#include "core/base/lists.h"
#include "core/yaml/yaml.h"

namespace cairn::spack {
namespace {

QString folderOf(const QString& path) {
    return path.left(path.lastIndexOf('/') + 1);
}

/// A module's name has _ for -, and one more before a digit or a keyword.
QString packageNamed(QString module) {
    return module.remove(0, module.startsWith('_') ? 1 : 0).replace('_', '-');
}

bool isMock(const RecipeFile& settings) {
    const QStringList folders = settings.path.split('/');
    return std::ranges::any_of(folders, [](const QString& folder) {
        return folder.endsWith(u".mock") || folder == u"test" || folder == u"tests" ||
               folder == u"test_repos";
    });
}

Layer described(const RecipeFile& settings, const RecipeSource& source) {
    Layer layer{{}, {settings.root, settings.revision, folderOf(settings.path)}};
    const auto file = source.read(settings).and_then(
        [&](const QByteArray& bytes) { return YamlFile::parse(settings.id(), bytes); });
    if (!file) {
        layer.problem = file.error();
        return layer;
    }
    const YamlNode& repo = file->root["repo"];
    layer.nameSpace = repo["namespace"].text;
    layer.legacy = !repo["api"].text.startsWith(u"v2");
    if (repo["subdirectory"].isScalar())
        layer.subfolder = repo["subdirectory"].text;
    return layer;
}

void collect(Layer& layer, const QList<RecipeFile>& packages) {
    const QString start =
        layer.root.path + (layer.subfolder.isEmpty() ? QString() : layer.subfolder + '/');
    constexpr qsizetype nameSize = std::string_view("/package.py").size();
    for (const RecipeFile& file : packages) {
        if (!file.path.startsWith(start) || file.path.size() <= start.size() + nameSize)
            continue;
        const QString folder = file.path.sliced(start.size()).chopped(nameSize);
        if (!folder.contains('/'))
            layer.folders.insert(layer.legacy ? folder : packageNamed(folder),
                                 file.path.sliced(layer.root.path.size()).chopped(nameSize));
    }
}

void collectModules(Layer& layer, const Listing& listing) {
    for (const RecipeFile& file : listing.filesStartingWith({})) {
        if (file.path.endsWith(u".py") && !file.path.endsWith(u"/package.py") &&
            file.path.startsWith(layer.root.path))
            layer.moduleFolders.insert(folderOf(file.path).sliced(layer.root.path.size()));
    }
}

} // namespace

QList<Layer> Layer::allIn(const Listing& listing, const RecipeSource& source) {
    const QList<RecipeFile> packages = listing.filesNamed(u"package.py");
    if (packages.isEmpty())
        return {};
    QList<Layer> layers = mapped(filtered(listing.filesNamed(u"repo.yaml"), std::not_fn(isMock)),
                                 [&](const RecipeFile& file) { return described(file, source); });
    if (layers.isEmpty()) {
        const RecipeFile root{packages.first().root, packages.first().revision, {}};
        layers = {Layer{{}, root}, Layer{{}, root, {}}};
    }
    const QByteArray stamp = listing.stampOf(packages);
    for (Layer& layer : layers) {
        collect(layer, packages);
        if (!layer.legacy)
            collectModules(layer, listing);
        layer.stamp = stamp + layer.root.path.toUtf8() + layer.subfolder.toUtf8();
    }
    return filtered(layers, [](const Layer& layer) { return !layer.folders.isEmpty(); });
}

Layer Layer::around(const RecipeFile& package) {
    const QString folder = package.title().section('/', 0, 0);
    Layer layer{"loose", {package.root, package.revision, folderOf(package.path)}};
    layer.folders.insert(packageNamed(folder), {});
    return layer;
}

RecipeFile Layer::fileOf(const QString& package) const {
    const QString folder = folders.value(package);
    return {root.root, root.revision,
            root.path + folder + (folder.isEmpty() ? "package.py" : "/package.py")};
}

Module Layer::moduleOf(const QString& package) const {
    const QString name = legacy ? "spack.pkg." + nameSpace + '.' + package
                                : "spack_repo." + nameSpace + '.' +
                                      folders.value(package).replace('/', '.') + ".package";
    return {name, fileOf(package), legacy};
}

QString Layer::packageIn(const RecipeFile& file) const {
    const QString folder = file.title().section('/', 0, 0);
    for (const QString& name : {folder, packageNamed(folder)}) {
        if (folders.contains(name) && fileOf(name) == file)
            return name;
    }
    return {};
}

Module Layer::find(const QString& module, const RecipeSource& source) const {
    const QString older = "spack.pkg." + nameSpace + '.';
    const QString newer = "spack_repo." + nameSpace + '.';
    if (older.startsWith(module + '.') || newer.startsWith(module + '.'))
        return {.name = module, .folder = true};
    const auto package = [&](const QString& part) {
        const QString name = folders.contains(part) ? part : packageNamed(part);
        return folders.contains(name) ? moduleOf(name) : Module{module};
    };
    if (module.startsWith(older))
        return package(module.sliced(older.size()));
    if (!module.startsWith(newer))
        return {module};

    const QStringList parts = module.sliced(newer.size()).split('.');
    if (parts.first() == subfolder && parts.size() == 3 && parts.last() == u"package")
        return package(parts[1]);
    const RecipeFile file{root.root, root.revision, root.path + parts.join('/') + ".py"};
    if (source.contains(file))
        return {module, file};
    const bool ofPackages = parts.first() == subfolder &&
                            (parts.size() == 1 || (parts.size() == 2 && package(parts[1]).file));
    return {.name = module, .folder = ofPackages || moduleFolders.contains(parts.join('/') + '/')};
}

} // namespace cairn::spack
