#include "core/easybuild/recipe/sources.h"

#include "core/base/json.h"
#include "core/base/json_file.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/parts.h"

#include <QDir>

#include <ranges>

namespace cairn::easybuild {
namespace {

/// A pair is a folder and something to put after the file's name, as SourceForge wants.
QString addressOf(const Value& url, const QString& file) {
    QStringList parts = url.texts();
    parts.insert(std::min<qsizetype>(1, parts.size()), file);
    if (parts.first().endsWith('/'))
        parts.first().chop(1);
    return parts.join('/');
}

/// The site's `extra-source-urls` keep each file under the first character of its software's name.
QList<Value> mirrorsFor(const QString& software, const SiteEasyBuild& site) {
    return mapped(site["extra-source-urls"].split('|', Qt::SkipEmptyParts),
                  [&](const QString& url) {
                      return Value::of(
                          addressOf(Value::of(url), software.left(1).toLower() + '/' + software));
                  });
}

/// Nothing if it has a key that would give another archive than Cairn's.
GitSource gitSourceOf(const Value& settings) {
    static const QStringList gitKeys{"url",    "repo_name", "tag",
                                     "commit", "recursive", "clone_into"};
    for (const auto& [key, value] : std::views::zip(settings.keys, settings.items)) {
        if (value.isTruthy() && !gitKeys.contains(key.text))
            return {};
    }
    const QString name = settings["repo_name"].text;
    const Value& tag = settings["tag"];
    if (name.isEmpty() || tag.isTruthy() == settings["commit"].isTruthy())
        return {};
    return {addressOf(settings["url"], name + ".git"),
            tag.isTruthy() ? "refs/tags/" + tag.text : settings["commit"].text,
            settings["clone_into"].isTruthy() ? settings["clone_into"].text : name,
            settings["recursive"].isTruthy()};
}

} // namespace

QString sourceName(const Value& entry) {
    return entry.isDict() ? entry["filename"].text : entry.texts().value(0);
}

QString patchName(const Value& entry) {
    return entry.isDict() ? entry["name"].text : entry.texts().value(0);
}

QList<Value> sourceUrlsOf(const Easyconfig& recipe, const HostFacts& host) {
    if (!recipe.sets("source_urls") && parameters::downloadsFromPypi(recipe.easyblock()))
        return {recipe.templates.expand(constantsFor(host)["PYPI_SOURCE"])};
    return recipe.value("source_urls").asList();
}

QList<Value> patchesOf(const Easyconfig& recipe) {
    return recipe.value("patches").asList() + recipe.value("postinstallpatches").asList();
}

QStringList patchesOfEasyblock(const Easyconfig& recipe) {
    const QStringList texts =
        mapped(recipe.written, [&](const QString& name) { return recipe.text(name); });
    return filtered(texts, [](const QString& text) { return text.endsWith(u".patch"); });
}

std::optional<RecipeFile> findPatch(const Easyconfig& recipe, const QString& name,
                                    const RecipeSource& source, const QString& software) {
    if (const RecipeFile beside = recipe.file.sibling(name);
        software.isEmpty() && source.contains(beside))
        return beside;
    // Packages may have patches of one name, so the one in this software's folder comes first.
    QList<RecipeFile> files = source.filesNamed(name.section('/', -1));
    std::ranges::stable_partition(files, [&](const RecipeFile& file) {
        return file.id().endsWith('/' + (software.isEmpty() ? recipe.identity.name : software) +
                                  '/' + name);
    });
    return files.isEmpty() ? std::nullopt : std::optional(files.first());
}

QMap<QString, RecipeFile> patchFilesOf(const Easyconfig& recipe, const RecipeSource& source) {
    const QStringList names =
        mapped(patchesOf(recipe), patchName) + patchesOfEasyblock(recipe) + patchesOfParts(recipe);
    QMap<QString, RecipeFile> files;
    for (const QString& name : filtered(names, staysInside)) {
        if (const auto file = findPatch(recipe, name, source))
            files.insert(name, *file);
    }
    return files;
}

QList<RecipeFile> checksumListsOf(const Easyconfig& recipe, const RecipeSource& source) {
    const RecipeFile beside = recipe.file.sibling(listOfChecksums);
    QList<RecipeFile> lists =
        filtered(source.filesNamed(listOfChecksums), [&](const RecipeFile& file) {
            return file != beside &&
                   file.id().endsWith('/' + recipe.identity.name + '/' + listOfChecksums);
        });
    if (source.contains(beside))
        lists.prepend(beside);
    return lists;
}

Result<QJsonObject> listedChecksumsOf(const Easyconfig& recipe, const RecipeSource& source) {
    QJsonObject all;
    for (const RecipeFile& file : checksumListsOf(recipe, source)) {
        const QByteArray bytes = CAIRN_TRY(source.read(file));
        const QJsonObject listed = CAIRN_TRY(parseJsonFile(bytes, file.id()));
        for (const QString& name : listed.keys()) {
            if (!all.contains(name))
                all[name] = listed[name];
        }
    }
    return all;
}

Source sourceFor(const Value& entry, const QString& given, const QList<Value>& urls,
                 const Easyconfig& recipe, const SiteEasyBuild& site) {
    const bool isUrl = given.contains("://");
    const QString software =
        entry.has("alt_location") ? entry["alt_location"].text : recipe.identity.name;
    Source source{.name = isUrl ? given.section('/', -1) : given,
                  .recipe = recipe.file.id(),
                  .subfolders = {letterFolder(software), software, "."},
                  .git = gitSourceOf(entry["git_config"])};
    const QString remote = entry.has("download_filename") ? entry["download_filename"].text : given;
    if (isUrl)
        source.urls = {given};
    else if (!entry.has("git_config"))
        source.urls = mapped(entry["source_urls"].asList() + urls + mirrorsFor(software, site),
                             [&](const Value& url) { return addressOf(url, remote); });
    return source;
}

bool staysInside(const QString& path) {
    return !QDir::isAbsolutePath(path) && !(path.contains(u"..") && path.split('/').contains(".."));
}

bool isSafe(const Source& source) {
    return !source.name.isEmpty() && staysInside(source.name) &&
           std::ranges::all_of(source.subfolders, staysInside);
}

} // namespace cairn::easybuild
