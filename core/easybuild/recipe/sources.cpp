#include "core/easybuild/recipe/sources.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/site/settings.h"

#include <QDir>

#include <ranges>

namespace cairn::easybuild {
namespace {

bool staysInside(const QString& path) {
    return !QDir::isAbsolutePath(path) && !path.split('/').contains("..");
}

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

QJsonObject listedChecksumsOf(const Easyconfig& recipe, const RecipeSource& source) {
    const RecipeFile listed = recipe.file.sibling("checksums.json");
    return source.contains(listed) ? parseJson(source.read(listed).value_or("")) : QJsonObject();
}

class SourceList {
public:
    SourceList(BuildRecipe& recipe, Job& job, Script& script)
        : m_recipe(recipe),
          m_job(job),
          m_script(script),
          m_checksums(checksumEntries(recipe.take("checksums"))),
          m_urls(recipe.take("source_urls").asList()),
          m_instructions(recipe.text("download_instructions")),
          m_unpackOptions(recipe.text("unpack_options")) {
        if (m_urls.isEmpty())
            m_urls = sourceUrlsOf(recipe.easyconfig(), recipe.context().host);
        m_listedChecksums = listedChecksumsOf(recipe.easyconfig(), *recipe.context().source);
    }

    void addSource(const Value& entry, bool unpack) {
        requireKeys("sources", entry,
                    {"filename", "download_filename", "source_urls", "extract_cmd", "alt_location",
                     "git_config"});
        const Source source = add("sources", sourceName(entry), entry);
        const QString& name = source.name;
        if (entry.has("git_config") && source.git.url.isEmpty())
            m_recipe.refuse("sources", compose("Cairn cannot honour the git_config of %1.", name));
        if (const RecipeFile beside = fileBeside(name); !beside.isOnDisk() && contains(beside))
            send("sources", beside);

        const Value& command = entry.isDict() ? entry["extract_cmd"] : entry.at(1);
        if (!unpack)
            m_script.call("unpack", {"copy_source", name});
        else if (command.isTruthy())
            m_script.call("unpack", {"unpack_with", name, command.text + ' ' + m_unpackOptions});
        else
            m_script.call("unpack", {"unpack", name, m_unpackOptions});
    }

    void addPatch(const QString& parameter, const Value& entry) {
        requireKeys(parameter, entry,
                    {"name", "copy", "level", "sourcepath", "opts", "alt_location"});
        const QString name = patchName(entry);
        add(parameter, name, entry);
        if (const auto file = findPatch(m_recipe.easyconfig(), name, *m_recipe.context().source,
                                        entry["alt_location"].text))
            send(parameter, *file);

        const Value& second = entry.isDict() ? Value() : entry.at(1);
        const bool copy = entry.has("copy") || (second.isText() && !name.endsWith(u".patch"));
        const QString folder =
            second.isText() ? second.text : entry[copy ? "copy" : "sourcepath"].text;
        const QString level = second.isNumber() ? second.text : entry["level"].text;
        const bool installed = parameter == u"postinstallpatches";
        const QString step = installed ? "finish" : "patch";
        const QString base = installed ? "installed" : "unpacked";
        if (copy)
            m_script.call(step, {"add_file", name, base, folder});
        else
            m_script.call(step, {"apply_patch", name, base, folder, level, entry["opts"].text});
    }

private:
    RecipeFile fileBeside(const QString& name) const {
        return m_recipe.easyconfig().file.sibling(name);
    }
    bool contains(const RecipeFile& file) const {
        return m_recipe.context().source->contains(file);
    }

    void requireKeys(const QString& parameter, const Value& entry, const QStringList& honoured) {
        for (const Value& key : entry.keys) {
            if (!honoured.contains(key.text))
                m_recipe.refuse(parameter,
                                compose("Cairn cannot honour %1 in %2.", key.text, parameter));
        }
    }

    void send(const QString& parameter, const RecipeFile& file) {
        if (!isSafe(m_job.sources.last()))
            return;
        if (const auto bytes = m_recipe.context().source->read(file, maxPatchSize))
            m_job.files["files/" + m_job.sources.last().name] = *bytes;
        else
            m_recipe.refuse(parameter, compose("%1: %2", file.id(), bytes.error().message),
                            bytes.error().code);
    }

    Source add(const QString& parameter, const QString& given, const Value& entry) {
        Source source = sourceFor(entry, given, m_urls, m_recipe.easyconfig(), m_recipe.site());
        source.instructions = m_instructions;
        const QString& name = source.name;
        if (!isSafe(source))
            m_recipe.refuse(
                parameter,
                compose("'%1' is not the name of a file inside the source folders.", name),
                "unsafe-name");
        Value expected = m_checksums.value(m_job.sources.size());
        if (expected.isNone() && m_listedChecksums[name].isString())
            expected = Value::of(m_listedChecksums[name].toString());
        if (const auto checksums = checksumsIn(expected, name.section('/', -1)))
            source.checksums = *checksums;
        else
            m_recipe.refuse("checksums", checksums.error(), "bad-value");
        return m_job.sources.emplace_back(source);
    }

    BuildRecipe& m_recipe;
    Job& m_job;
    Script& m_script;
    QList<Value> m_checksums;
    QList<Value> m_urls;
    QString m_instructions;
    QString m_unpackOptions;
    QJsonObject m_listedChecksums;
};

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

bool isSafe(const Source& source) {
    return !source.name.isEmpty() && staysInside(source.name) &&
           std::ranges::all_of(source.subfolders, staysInside);
}

void addSources(BuildRecipe& recipe, bool unpack, Job& job, Script& script) {
    SourceList list(recipe, job, script);
    // The checksums of crates come between those of the sources and those of the patches.
    const QList<Value> entries = recipe.take("sources").asList() + cratesOf(recipe.easyconfig());
    for (const Value& entry : entries)
        list.addSource(entry, unpack);
    for (const char* parameter : {"patches", "postinstallpatches"}) {
        for (const Value& entry : recipe.take(parameter).asList())
            list.addPatch(parameter, entry);
    }
}

void listSources(const BuildRecipe& recipe, Job& job) {
    BuildRecipe lenient = recipe;
    Script unused;
    addSources(lenient, true, job, unused);
    const Easyconfig& easyconfig = recipe.easyconfig();
    HostFacts host = recipe.context().host;
    host.easybuild = recipe.site();
    job.sources +=
        sourcesOfParts(easyconfig, host, listedChecksumsOf(easyconfig, *recipe.context().source));
    const RecipeSource& files = *recipe.context().source;
    for (const QString& name :
         filtered(patchesOfEasyblock(easyconfig) + patchesOfParts(easyconfig), staysInside)) {
        if (const auto file = findPatch(easyconfig, name, files))
            job.files["files/" + name] = files.read(*file, maxPatchSize).value_or("");
    }
    job.sources.removeIf([](const Source& s) { return !isSafe(s) || s.name.contains(u"%("); });
    for (Source& source : job.sources)
        source.isGuessed = true;
    if (const auto configGuess = configGuessOf(recipe.site()))
        job.sources.append(*configGuess);
}

} // namespace cairn::easybuild
