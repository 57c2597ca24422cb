#include "core/spack/spack.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/analysis.h"
#include "core/spack/authoring.h"
#include "core/spack/build/host_questions.h"
#include "core/spack/config/repositories_in_view.h"
#include "core/spack/config/settings_table.h"
#include "core/spack/edit/assistance.h"
#include "core/spack/edit/form.h"
#include "core/spack/edit/new_package.h"
#include "core/spack/releases.h"
#include "core/spack/spec/graph_node.h"
#include "core/spack/spec/target.h"
#include "core/spack/upgrading.h"
#include "core/yaml/yaml_edit.h"

#include <QDir>

#include <thread>

namespace cairn::spack {
namespace {

QJsonArray sortedOnce(QStringList names) {
    names.sort();
    names.removeDuplicates();
    return jsonArray(names);
}

QStringList namesNeededBy(const Package& package) {
    return mapped(package.dependencies, [](const Dependency& line) { return line.spec->name; });
}

Recipe describe(const Package& package, RecipeFormat::Detail detail) {
    Recipe recipe{package.file,
                  package.name,
                  package.releases.value(0).version.text(),
                  {},
                  package.description,
                  package.homepage,
                  "package.py",
                  "packages/" + package.file.title().section('/', 0, 0)};
    recipe.isLasting = package.isLasting;
    recipe.programs = package.executables;
    if (detail == RecipeFormat::Detail::Needs) {
        recipe.needs = namesNeededBy(package);
        recipe.provides = QStringList{package.name} + package.virtuals();
    }
    return recipe;
}

QJsonObject dumpOf(const Package& package) {
    QJsonObject variants;
    for (const Variant& variant : package.variants)
        variants[variant.name] = toJson(variantValueOf(variant.defaults));
    return {{"name", package.name},
            {"versions", sortedOnce(mapped(package.releases,
                                           [](const Release& r) { return r.version.text(); }))},
            {"variants", variants},
            {"dependencies", sortedOnce(namesNeededBy(package))},
            {"provides", sortedOnce(package.virtuals())}};
}

bool isPackageOrSpec(const RecipeFile& file) {
    return file.isSpec || isPackageFile(file);
}

class Packages final : public RecipeFormat {
public:
    explicit Packages(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    bool isRecipe(const RecipeFile& file) const override { return isPackageOrSpec(file); }

    QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                const Context& context) const override {
        QList<RecipeFile> files;
        for (const PackageRepo& repo : m_cache->reposIn(repository, *context.source)) {
            QStringList names = repo.folders.keys();
            names.sort();
            files += mapped(names, [&](const QString& name) { return repo.fileOf(name); });
        }
        return files;
    }

    QString folderAround(const RecipeFile& file) const override {
        const QString repository = QDir::cleanPath(file.id() + "/../../..");
        return isPackageFile(file) && QFileInfo::exists(repository + "/repo.yaml") ? repository
                                                                                   : QString();
    }

    Result<std::optional<RecipeFile>> find(const QString& target,
                                           const Context& context) const override {
        if (target.endsWith(u".eb"))
            return std::nullopt;
        // A solve follows. Its tables take as long to read as the repositories take to search.
        const std::jthread readingTables(
            [] { std::ignore = std::pair(SettingPath(), Target::all()); });
        if (PackageLoader(*m_cache, context).repos().isEmpty())
            return std::nullopt;
        return RecipeFile::typed(target);
    }

    QStringList targetNames(const Context& context) const override {
        PackageLoader loader(*m_cache, context);
        useRepositoriesFor(RecipeFile::typed({}), loader);
        return loader.names();
    }

    QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                               const Context& context) const override {
        const auto part =
            detail == Detail::Summary ? Package::Part::Versions : Package::Part::Needs;
        return mapped(load(files, part, context), [&](const Result<SharedPackage>& package) {
            return package.transform(
                [&](const SharedPackage& read) { return describe(*read, detail); });
        });
    }

    QList<Result<QJsonObject>> dump(const QList<RecipeFile>& files,
                                    const Context& context) const override {
        return mapped(load(files, Package::Part::Everything, context),
                      [](const Result<SharedPackage>& package) {
                          return package.transform(
                              [](const SharedPackage& read) { return dumpOf(*read); });
                      });
    }

    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                           const Context& context) const override {
        PackageLoader loader(*m_cache, context);
        return companionsOfPackage(recipe, loader);
    }

    QString folderFor(const Recipe& recipe, const QString& repository,
                      const Context& context) const override {
        return PackageRepo::firstIn(repository, *context.source)
            .value_or(PackageRepo())
            .folderFor(recipe.name);
    }

    QList<Draft> additionsFor(const RecipeFile& destination, const RecipeFile& /*recipe*/,
                              const Context& context) const override {
        return missingRepoSettings(destination.root, *context.source);
    }

private:
    /// A spec stands for the package that it names.
    QList<Result<SharedPackage>> load(const QList<RecipeFile>& files, Package::Part part,
                                      const Context& context) const {
        PackageLoader loader(*m_cache, context);
        if (files.size() == 1 &&
            (files.first().isSpec || loader.fileOf(loader.nameIn(files.first())) != files.first()))
            useRepositoriesFor(files.first(), loader);
        if (files.size() != 1 || !files.first().isSpec)
            return loader.load(files, part);
        const auto name = packageNameOf(files.first(), loader);
        if (!name)
            return {std::unexpected(name.error())};
        return loader.load(QList{*loader.fileOf(*name)}, part);
    }

    std::shared_ptr<PackageCache> m_cache;
};

class Environments final : public StackFormat {
public:
    explicit Environments(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    bool isStack(const RecipeFile& file, const RecipeSource& source) const override {
        if (!isEnvironmentFile(file))
            return isSpackLock(file);
        // An easystack has one of the other two keys, so parsing can stop there too.
        return file.name().contains(u"spack.") ||
               YamlFile::firstKeyAmong(source.read(file).value_or(""),
                                       {"spack", "easyconfigs", "software"}) == u"spack";
    }

    QByteArray empty() const override { return "spack:\n  specs:\n"; }
    QString pathFor(const QString& name) const override { return name + "/spack.yaml"; }

    StackContents read(const RecipeFile& stack, const Context& context) const override {
        if (isSpackLock(stack))
            return {};
        PackageLoader loader(*m_cache, context);
        const Environment environment = Environment::of({stack}, loader);
        return {environment.entries, environment.problems};
    }

    StackConfiguration configuration(const RecipeFile& target,
                                     const Context& context) const override {
        PackageLoader loader(*m_cache, context);
        return Environment::of(filtered(QList{target}, isEnvironmentFile), loader).configuration();
    }

    /// The package goes in with the choices that have been made for it.
    Result<TextEdits> add(const RecipeFile& stack, const RecipeFile& recipe,
                          const Context& context) const override {
        if (!isPackageOrSpec(recipe))
            return failure("bad-value", "A spack.yaml holds Spack packages, and this is none.",
                           {recipe.id()});
        PackageLoader loader(*m_cache, context);
        useRepositoriesFor(stack, loader);
        const QString name = CAIRN_TRY(packageNameOf(recipe, loader));
        const QString spec =
            QString::fromUtf8(CAIRN_TRY(context.source->read(RecipeFile::typed(name))));
        const YamlFile file = CAIRN_TRY(parseEnvironment(stack, context));
        const YamlNode& body = bodyOf(file);
        if (body["specs"].texts().contains(spec))
            return TextEdits();
        return body.indexOf("specs") < 0
                   ? yaml::set(file, body, {"specs"}, '[' + yaml::scalar(spec) + ']')
                   : yaml::append(file, body["specs"], yaml::scalar(spec));
    }

    Result<TextEdits> remove(const RecipeFile& stack, qsizetype entry,
                             const Context& context) const override {
        PackageLoader loader(*m_cache, context);
        return removalOfEntry(stack, entry, loader);
    }

private:
    std::shared_ptr<PackageCache> m_cache;
};

class PackageEditing final : public EditorSupport {
public:
    explicit PackageEditing(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    QString syntaxOf(const RecipeFile& file) const override {
        return isSpackLock(file) ? "JSON" : isEnvironmentFile(file) ? "YAML" : "Python";
    }

    QList<Completion> complete(const Cursor& cursor, const Context& context) const override {
        PackageLoader loader(*m_cache, context, {cursor.file});
        return completionsAt(cursor, loader);
    }

    HoverInfo hover(const Cursor& cursor, const Context& context) const override {
        PackageLoader loader(*m_cache, context, {cursor.file});
        return hoverAt(cursor, loader);
    }

    Result<Change> edit(const Selection& selection, const QString& key, const QString& value,
                        const Context& context) const override {
        PackageLoader loader(*m_cache, context, {selection.subject, selection.recipe});
        return editOption(editableSelection(selection), key, value, loader);
    }

private:
    std::shared_ptr<PackageCache> m_cache;
};

class SpackResolver final : public Resolver {
public:
    explicit SpackResolver(std::shared_ptr<PackageCache> cache) : m_cache(std::move(cache)) {}

    Result<> probe(const HostProbe& host, HostSettings& settings, HostFacts& facts) const override {
        facts.ofEcosystems.set(SpackHost{HostTooling::in(host.machine)});
        facts.ofEcosystems.set(host.tools);
        return probeStores(host, settings, facts);
    }

    bool needsHost(const QList<RecipeFile>& targets, const Context& context) const override {
        PackageLoader loader(*m_cache, context, targets);
        return dependsOnHost(Environment::of(targets, loader), context.host);
    }

    SharedAnalysis analyse(const QList<RecipeFile>& targets,
                           const Context& context) const override {
        return spack::analyse(targets, context, m_cache, warmSolvers());
    }

    qsizetype solves() const override { return m_cache->solves(); }

private:
    /// The analyses own the solvers, which would otherwise keep old files and hosts in memory.
    std::shared_ptr<WarmSolvers> warmSolvers() const {
        const std::scoped_lock lock(m_mutex);
        std::shared_ptr<WarmSolvers> solvers = m_solvers.lock();
        if (!solvers)
            m_solvers = solvers = std::make_shared<WarmSolvers>();
        return solvers;
    }

    std::shared_ptr<PackageCache> m_cache;
    mutable std::mutex m_mutex;
    mutable std::weak_ptr<WarmSolvers> m_solvers;
};

} // namespace

Ecosystem makeEcosystem(const std::shared_ptr<Reader>& reader) {
    const auto cache = std::make_shared<PackageCache>(reader);
    return {.title = "Spack",
            .recipes = std::make_shared<Packages>(cache),
            .stacks = std::make_shared<Environments>(cache),
            .editor = std::make_shared<PackageEditing>(cache),
            .resolver = std::make_shared<SpackResolver>(cache),
            .authoring = makeAuthoring(cache),
            .upgrading = makeUpgrading(cache),
            .releases = makeReleases(cache)};
}

} // namespace cairn::spack
