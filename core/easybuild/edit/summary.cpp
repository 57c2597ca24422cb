#include "core/easybuild/edit/summary.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/easybuild/recipe/reading_checks.h"
#include "core/easybuild/recipe/sources.h"

namespace cairn::easybuild {
namespace {

QString extensionName(const Value& extension, const Templates& templates) {
    QStringList parts = extension.texts().mid(0, 2);
    if (parts.size() == 2 && parts.last().isEmpty())
        parts.removeLast();
    return templates.expand(parts.join('/'));
}

QString classOf(const Easyconfig& recipe) {
    return recipe.sets("moduleclass") ? recipe.text("moduleclass") : "base";
}

QStringList needsOf(const Easyconfig& recipe, EasyconfigLoader& loader) {
    QStringList names;
    if (!recipe.identity.toolchain.isSystem())
        names.append(loader.match(recipe.identity.toolchain).identity.fileName());
    for (const Dependency& dependency : recipe.dependencies) {
        if (!dependency.filtered && !dependency.external)
            names.append(loader.match(recipe, dependency).identity.fileName());
    }
    return names;
}

} // namespace

Result<Recipe> describe(const Easyconfig& recipe, RecipeFormat::Detail detail,
                        EasyconfigLoader& loader) {
    if (!recipe.isReadable())
        return std::unexpected(readingProblems(recipe, loader).first());
    const Identity& identity = recipe.identity;
    const auto extension = [&](const Value& entry) {
        return extensionName(entry, recipe.templates).replace('/', ' ');
    };
    Recipe described{
        .file = recipe.file,
        .name = identity.name,
        .version = identity.prefix + identity.version,
        .flavour = identity.flavour(),
        .description = recipe.text("description").simplified(),
        .homepage = recipe.text("homepage"),
        .fileName = identity.fileName(),
        .folder = letterFolder(identity.name),
        .module = recipe.module(),
        .toolchain = identity.toolchain.toString(),
        .category = classOf(recipe),
        .extensions =
            mapped(recipe.raw("exts_list").asList() + recipe.raw("components").asList(), extension)
                .join('\n')};
    described.isLasting = recipe.isPure;
    if (detail == RecipeFormat::Detail::Needs) {
        described.needs = isArchived(recipe.file) ? QStringList() : needsOf(recipe, loader);
        described.provides = {identity.fileName()};
    }
    return described;
}

Result<QJsonObject> dumpOf(const Easyconfig& recipe, EasyconfigLoader& loader) {
    if (!recipe.isReadable())
        return std::unexpected(readingProblems(recipe, loader).first());
    QStringList forRunning;
    QStringList forBuild;
    for (const Dependency& dependency : recipe.dependencies) {
        if (dependency.filtered)
            continue;
        const QString module = loader.match(recipe, dependency).module;
        if (dependency.isForBuild())
            forBuild.append(module);
        else
            forRunning.append(module);
    }
    forBuild.removeDuplicates();

    const auto extension = [&](const Value& entry) {
        return extensionName(entry, recipe.templates);
    };
    const Identity& identity = recipe.identity;
    return QJsonObject{
        {"path", recipe.file.path},
        {"name", identity.name},
        {"version", identity.version},
        {"versionsuffix", identity.suffix},
        {"toolchain", identity.toolchain.toString()},
        {"module", recipe.module()},
        {"easyblock", recipe.raw("easyblock").isText() ? recipe.easyblock() : QJsonValue()},
        {"dependencies", jsonArray(forRunning)},
        {"build_dependencies", jsonArray(forBuild)},
        {"sources", jsonArray(recipe.value("sources").asList(), sourceName)},
        {"source_urls", jsonArray(sourceUrlsOf(recipe, loader.context().host),
                                  [](const Value& url) { return url.texts().value(0); })},
        {"patches", jsonArray(recipe.value("patches").asList(), patchName)},
        {"extensions", jsonArray(recipe.raw("exts_list").asList(), extension)},
        {"moduleclass", classOf(recipe)},
    };
}

} // namespace cairn::easybuild
