#include "core/spack/package/package_repo.h"

#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <QDir>

namespace cairn::spack {
namespace {

QString folderOf(const QString& path) {
    return path.left(path.lastIndexOf('/') + 1);
}

/// A module's name has _ in place of -, and a leading _ before a digit or a Python keyword.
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

PackageRepo described(const RecipeFile& settings, const RecipeSource& source) {
    PackageRepo repo{{}, {settings.root, settings.revision, folderOf(settings.path)}};
    const auto file = source.read(settings).and_then(
        [&](const QByteArray& bytes) { return YamlFile::parse(settings.id(), bytes); });
    if (!file) {
        repo.problem = file.error();
        return repo;
    }
    const YamlNode& section = file->root["repo"];
    repo.nameSpace = section["namespace"].text;
    repo.legacy = !section["api"].text.startsWith(u"v2");
    if (section["subdirectory"].isScalar())
        repo.subfolder = section["subdirectory"].text;
    return repo;
}

/// Where Spack's own commands put a repo.yaml. The folder may be one that has not been listed.
QList<RecipeFile> usualSettingsIn(const QString& folder) {
    QList<RecipeFile> files{{folder, {}, "repo.yaml"}};
    for (const QString& parent : QStringList{"spack_repo/", "repos/spack_repo/"}) {
        const QStringList names =
            QDir(folder + '/' + parent).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        for (const QString& name : names)
            files.append({folder, {}, parent + name + "/repo.yaml"});
    }
    return files;
}

void collect(PackageRepo& repo, const QList<RecipeFile>& packages) {
    const QString start =
        repo.root.path + (repo.subfolder.isEmpty() ? QString() : repo.subfolder + '/');
    constexpr qsizetype nameSize = std::string_view("/package.py").size();
    for (const RecipeFile& file : packages) {
        if (!file.path.startsWith(start) || file.path.size() <= start.size() + nameSize)
            continue;
        const QString folder = file.path.sliced(start.size()).chopped(nameSize);
        if (!folder.contains('/'))
            repo.folders.insert(repo.legacy ? folder : packageNamed(folder),
                                file.path.sliced(repo.root.path.size()).chopped(nameSize));
    }
}

void collectModules(PackageRepo& repo, const Listing& listing) {
    for (const RecipeFile& file : listing.filesBelow(repo.root.path)) {
        if (file.path.endsWith(u".py") && !file.path.endsWith(u"/package.py"))
            repo.moduleFolders.insert(folderOf(file.path).sliced(repo.root.path.size()));
    }
}

} // namespace

QList<PackageRepo> PackageRepo::allIn(const Listing& listing, const RecipeSource& source) {
    const QList<RecipeFile> packages = listing.filesNamed(u"package.py");
    if (packages.isEmpty())
        return {};
    QList<PackageRepo> repos =
        mapped(filtered(listing.filesNamed(u"repo.yaml"), std::not_fn(isMock)),
               [&](const RecipeFile& file) { return described(file, source); });
    if (repos.isEmpty()) {
        const RecipeFile root{packages.first().root, packages.first().revision, {}};
        repos = {PackageRepo{{}, root}, PackageRepo{{}, root, {}}};
    }
    const QByteArray stamp = listing.stampOf(packages);
    for (PackageRepo& repo : repos) {
        collect(repo, packages);
        if (!repo.legacy)
            collectModules(repo, listing);
        repo.stamp = stamp + repo.root.path.toUtf8() + repo.subfolder.toUtf8();
    }
    return filtered(repos, [](const PackageRepo& repo) { return !repo.folders.isEmpty(); });
}

std::optional<PackageRepo> PackageRepo::firstIn(const QString& folder, const RecipeSource& source) {
    const QList<RecipeFile> candidates = usualSettingsIn(folder) + source.filesNamed("repo.yaml");
    for (const RecipeFile& file : candidates) {
        if (file.root == folder && file.isOnDisk() && !isMock(file) && source.contains(file))
            return described(file, source);
    }
    return std::nullopt;
}

QString PackageRepo::folderFor(const QString& package) const {
    static const QStringList keywords{"async",  "await",  "break", "class",
                                      "global", "lambda", "pass",  "yield"};
    QString folder = package;
    if (!legacy)
        folder.replace('-', '_').prepend(
            package.front().isDigit() || keywords.contains(package) ? "_" : "");
    return root.path + (subfolder.isEmpty() ? folder : subfolder + '/' + folder);
}

PackageRepo PackageRepo::around(const RecipeFile& package) {
    const QString folder = package.title().section('/', 0, 0);
    PackageRepo repo{"loose", {package.root, package.revision, folderOf(package.path)}};
    repo.folders.insert(packageNamed(folder), {});
    return repo;
}

RecipeFile PackageRepo::fileOf(const QString& package) const {
    const QString folder = folders.value(package);
    return {root.root, root.revision,
            root.path + folder + (folder.isEmpty() ? "package.py" : "/package.py")};
}

Module PackageRepo::moduleOf(const QString& package) const {
    const QString name = legacy ? "spack.pkg." + nameSpace + '.' + package
                                : "spack_repo." + nameSpace + '.' +
                                      folders.value(package).replace('/', '.') + ".package";
    return {name, fileOf(package), legacy};
}

QString PackageRepo::packageIn(const RecipeFile& file) const {
    const QString folder = file.title().section('/', 0, 0);
    for (const QString& name : {folder, packageNamed(folder)}) {
        if (folders.contains(name) && fileOf(name) == file)
            return name;
    }
    return {};
}

Module PackageRepo::find(const QString& module, const RecipeSource& source) const {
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
