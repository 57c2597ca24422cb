#include "core/easybuild/record.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/easybuild/checks.h"
#include "core/easybuild/sources.h"

namespace cairn::easybuild {
namespace {

QString extensionName(const Value& extension, const Templates& templates) {
    QStringList parts = extension.texts().mid(0, 2);
    if (parts.size() == 2 && parts.last().isEmpty())
        parts.removeLast();
    return templates.expand(parts.join('/'));
}

QJsonObject detailsOf(const Easyconfig& recipe, Library& library) {
    QStringList forRunning;
    QStringList forBuild;
    for (const Dependency& dependency :
         filtered(recipe.dependencies, std::not_fn(&Dependency::filtered)))
        (dependency.isForBuild() ? forBuild : forRunning) +=
            library.match(recipe, dependency).module;
    forBuild.removeDuplicates();

    const auto extension = [&](const Value& entry) {
        return extensionName(entry, recipe.templates);
    };
    const Identity& identity = recipe.identity;
    return {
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
        {"source_urls", jsonArray(sourceUrlsOf(recipe, library.context().host),
                                  [](const Value& url) { return url.texts().value(0); })},
        {"patches", jsonArray(recipe.value("patches").asList(), patchName)},
        {"extensions", jsonArray(recipe.raw("exts_list").asList(), extension)},
        {"moduleclass", recipe.sets("moduleclass") ? recipe.text("moduleclass") : "base"},
    };
}

} // namespace

Result<Recipe> describe(const Easyconfig& recipe, Ecosystem::Detail detail, Library& library) {
    if (!recipe.isReadable())
        return std::unexpected(readingProblems(recipe, library).first());
    const Identity& identity = recipe.identity;
    return Recipe{recipe.file,
                  identity.name,
                  identity.prefix + identity.version,
                  identity.flavour(),
                  recipe.text("description").simplified(),
                  recipe.text("homepage"),
                  identity.fileName(),
                  letterFolder(identity.name),
                  detail == Ecosystem::Detail::Full ? detailsOf(recipe, library) : QJsonObject()};
}

} // namespace cairn::easybuild
