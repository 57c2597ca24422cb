#include "core/spack/spack.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/build/concrete_node.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/build/jobs.h"
#include "core/spack/build/pinned_environment.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/edit/assistance.h"
#include "core/spack/edit/form.h"
#include "core/spack/resolution.h"
#include "core/yaml/yaml_edit.h"

#include <QDir>
#include <QRegularExpression>

namespace cairn {
namespace {

using namespace spack;

bool isLock(const RecipeFile& file) {
    return !file.isTyped() && file.name() == u"spack.lock";
}

QJsonArray sortedOnce(QStringList names) {
    names.sort();
    names.removeDuplicates();
    return jsonArray(names);
}

Recipe describe(const Package& package, Ecosystem::Detail detail) {
    Recipe recipe{package.file,
                  package.name,
                  package.releases.value(0).version.text(),
                  {},
                  package.description,
                  package.homepage,
                  "package.py",
                  "packages/" + package.file.title().section('/', 0, 0)};
    const auto needs =
        mapped(package.dependencies, [](const Dependency& d) { return d.spec->name; });
    if (detail == Ecosystem::Detail::Needs) {
        recipe.needs = needs;
        recipe.provides = QStringList{package.name} + package.virtuals();
    }
    if (detail != Ecosystem::Detail::Full)
        return recipe;
    QJsonObject variants;
    for (const Variant& variant : package.variants)
        variants[variant.name] = variantAsJson(variant.defaults);
    recipe.details = {
        {"name", package.name},
        {"versions",
         sortedOnce(mapped(package.releases, [](const Release& r) { return r.version.text(); }))},
        {"variants", variants},
        {"dependencies", sortedOnce(needs)},
        {"provides", sortedOnce(package.virtuals())}};
    return recipe;
}

class Spack final : public Ecosystem {
public:
    explicit Spack(std::shared_ptr<Reader> reader) : m_packageCache(std::move(reader)) {}

    bool isRecipe(const RecipeFile& file) const override {
        return file.isTyped() || isPackageFile(file);
    }

    bool isStack(const RecipeFile& file, const RecipeSource& source) const override {
        static const QRegularExpression body(R"(^\x{feff}?spack *:)",
                                             QRegularExpression::MultilineOption);
        return isLock(file) ||
               (isEnvironmentFile(file) &&
                (file.name().contains(u"spack.") ||
                 body.match(QString::fromUtf8(source.read(file).value_or(""))).hasMatch()));
    }

    QString syntaxOf(const RecipeFile& file) const override {
        return isLock(file) ? "JSON" : isEnvironmentFile(file) ? "YAML" : "Python";
    }

    QList<RecipeFile> recipesIn(const std::shared_ptr<const Listing>& repository,
                                const Context& context) const override {
        QList<RecipeFile> files;
        for (const PackageRepo& repo : m_packageCache.reposIn(repository, *context.source)) {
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

    Result<RecipeFile> find(const QString& target, const Context& context) const override {
        if (target.endsWith(u".eb") || PackageLoader(m_packageCache, context).repos().isEmpty())
            return failure("not-mine", {});
        return RecipeFile::typed(target);
    }

    QStringList targetNames(const Context& context) const override {
        return PackageLoader(m_packageCache, context).names();
    }

    QList<Result<Recipe>> read(const QList<RecipeFile>& files, Detail detail,
                               const Context& context) const override {
        PackageLoader loader(m_packageCache, context);
        if (files.size() == 1 && files.first().isTyped()) {
            const auto name = packageNameOf(files.first(), loader);
            return name ? read({*loader.fileOf(*name)}, detail, context)
                        : QList<Result<Recipe>>{std::unexpected(name.error())};
        }
        using enum Package::Part;
        const auto part = detail == Detail::Summary ? Versions
                          : detail == Detail::Needs ? Needs
                                                    : Everything;
        return mapped(loader.load(files, part), [&](const Result<SharedPackage>& package) {
            return package.transform(
                [&](const SharedPackage& read) { return describe(*read, detail); });
        });
    }

    /// A package may use any file in its folder.
    QMap<QString, RecipeFile> companionsOf(const RecipeFile& recipe,
                                           const Context& context) const override {
        return filesBeside(recipe, *context.source);
    }

    QList<Completion> complete(const Cursor& cursor, const Context& context) const override {
        PackageLoader loader(m_packageCache, context, {cursor.file});
        return completionsAt(cursor, loader);
    }

    HoverInfo explain(const Cursor& cursor, const Context& context) const override {
        PackageLoader loader(m_packageCache, context, {cursor.file});
        return hoverAt(cursor, loader);
    }

    QByteArray emptyStack() const override { return "spack:\n  specs:\n"; }

    StackContents readStack(const RecipeFile& stack, const Context& context) const override {
        if (isLock(stack))
            return {};
        PackageLoader loader(m_packageCache, context);
        const Environment environment = Environment::of({stack}, loader);
        return {environment.entries, environment.problems};
    }

    /// The package goes in with the choices that have been made for it.
    Result<TextEdits> addToStack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const Context& context) const override {
        if (!isRecipe(recipe))
            return failure("bad-value", "A spack.yaml holds Spack packages, and this is none.",
                           {recipe.id()});
        const QString name =
            CAIRN_TRY(packageNameOf(recipe, PackageLoader(m_packageCache, context)));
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

    Result<TextEdits> removeFromStack(const RecipeFile& stack, qsizetype entry,
                                      const Context& context) const override {
        const YamlFile file = CAIRN_TRY(parseEnvironment(stack, context));
        const YamlNode& specs = bodyOf(file)["specs"];
        return entry < specs.items.size() ? yaml::remove(file, specs, entry) : TextEdits();
    }

    Resolution resolve(const QList<RecipeFile>& targets, const Context& context) const override {
        PackageLoader loader(m_packageCache, context, targets);
        if (!isLock(targets.first()))
            return resolutionOf(targets, loader);
        const auto graph = readLock(targets.first(), loader);
        return graph ? Resolution{*graph} : Resolution{{}, {graph.error()}};
    }

    Location declarationOf(const Node& from, const Node& to, const QList<RecipeFile>& targets,
                           const Context& context) const override {
        PackageLoader loader(m_packageCache, context, targets);
        const auto line =
            isLock(targets.first()) ? std::nullopt : lineBetween(from, to, targets, loader);
        return line.value_or(Location{from.file->id()});
    }

    Result<Form> options(const Selection& selection, const Context& context) const override {
        PackageLoader loader(m_packageCache, context, {selection.subject, selection.recipe});
        return formOf(within(selection), loader);
    }

    Result<Change> edit(const Selection& selection, const QString& key, const QString& value,
                        const Context& context) const override {
        PackageLoader loader(m_packageCache, context, {selection.subject, selection.recipe});
        return editOption(within(selection), key, value, loader);
    }

    Result<QByteArray> pinnedStack(const Graph& graph) const override {
        CAIRN_TRY(requireSolved(graph));
        return pinnedEnvironment(graph);
    }

    QList<Job> jobs(const Graph& graph, const HostSettings& host,
                    const Context& context) const override {
        const auto isUnsolved = [](const Node& node) {
            return node.state == Node::State::Broken || node.state == Node::State::Missing;
        };
        if (std::ranges::any_of(graph.nodes, isUnsolved))
            return {};
        const auto fileOf = [](const Node& node) { return node.file.value_or(RecipeFile()); };
        PackageLoader loader(m_packageCache, context, mapped(graph.nodes, fileOf));
        return jobsFor(graph, host, loader);
    }

private:
    /// A lock is Spack's to write, so a package in it is looked at by itself.
    Selection within(const Selection& selection) const {
        const RecipeFile& subject = selection.subject;
        return isRecipe(subject) || isEnvironmentFile(subject) ? selection
                                                               : Selection{selection.recipe};
    }

    mutable PackageCache m_packageCache;
};

} // namespace

std::shared_ptr<const Ecosystem> makeSpack(std::shared_ptr<Reader> reader) {
    return std::make_shared<Spack>(std::move(reader));
}

} // namespace cairn
