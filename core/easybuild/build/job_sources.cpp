#include "core/easybuild/build/job_sources.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/site/settings.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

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
        m_listedChecksums = listedChecksumsOf(recipe.easyconfig(), *recipe.context().source)
                                .value_or(QJsonObject());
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

/// A recipe's extensions and crates may be thousands, which mostly have the same folders.
void shareEqualTexts(QList<Source>& sources) {
    for (auto [before, source] : std::views::pairwise(sources)) {
        source.recipe = before.recipe;
        if (source.subfolders == before.subfolders)
            source.subfolders = before.subfolders;
    }
}

} // namespace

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
    host.ofEcosystems.set(recipe.site());
    job.sources += sourcesOfParts(
        easyconfig, host,
        listedChecksumsOf(easyconfig, *recipe.context().source).value_or(QJsonObject()));
    const RecipeSource& files = *recipe.context().source;
    for (const QString& name :
         filtered(patchesOfEasyblock(easyconfig) + patchesOfParts(easyconfig), staysInside)) {
        if (const auto file = findPatch(easyconfig, name, files))
            job.files["files/" + name] = files.read(*file, maxPatchSize).value_or("");
    }
    job.sources.removeIf([](const Source& s) { return !isSafe(s) || s.name.contains(u"%("); });
    for (Source& source : job.sources)
        source.isGuessed = true;
    shareEqualTexts(job.sources);
    if (const auto configGuess = configGuessOf(recipe.site()))
        job.sources.append(*configGuess);
    job.sources.squeeze();
}

} // namespace cairn::easybuild
