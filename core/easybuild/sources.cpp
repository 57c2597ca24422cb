#include "core/easybuild/sources.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDir>

namespace cairn::easybuild {
namespace {

constexpr qint64 maxPatchSize = 64 << 20;

/// Requirements that must all hold, each a list of alternatives.
using Checksums = QList<QList<Checksum>>;

bool staysInside(const QString& path) {
    return !QDir::isAbsolutePath(path) && !path.split('/').contains("..");
}

std::optional<Checksum> singleChecksum(const Value& value) {
    static const QStringList types{"adler32", "crc32", "md5", "sha1", "sha256", "sha512", "size"};
    if (value.isTuple() && value.items.size() == 2 && types.contains(value.at(0).text))
        return Checksum{value.at(0).text, value.at(1).text};
    if (value.isText() && (value.text.size() == 64 || value.text.size() == 32))
        return Checksum{value.text.size() == 64 ? "sha256" : "md5", value.text};
    return std::nullopt;
}

std::expected<Checksums, QString> checksumsIn(const Value& value, const QString& file) {
    if (value.isNone())
        return {};
    if (const auto single = singleChecksum(value))
        return Checksums{{*single}};
    if (value.isDict() && value.has(file))
        return checksumsIn(value[file], file);
    if (value.isDict())
        return std::unexpected(
            compose("The checksum in the place of %1 is for %2.", file, value.keys.value(0).text));
    if (!value.isSequence())
        return std::unexpected(compose("The checksum of %1 is not 64 hexadecimal digits.", file));

    Checksums all;
    QList<Checksum> alternatives;
    for (const Value& item : value.items) {
        const Checksums inner = CAIRN_TRY(checksumsIn(item, file));
        if (value.isTuple() && inner.size() > 1)
            return std::unexpected(
                compose("Cairn cannot honour a list of checksums as an alternative for %1.", file));
        all += inner;
        alternatives += inner.value(0);
    }
    return value.isTuple() && !alternatives.isEmpty() ? Checksums{alternatives} : all;
}

class SourceList {
public:
    SourceList(BuildRecipe& recipe, Job& job, Script& script)
        : m_recipe(recipe),
          m_job(job),
          m_script(script),
          m_checksums(recipe.take("checksums")),
          m_urls(recipe.take("source_urls")),
          m_instructions(recipe.text("download_instructions")),
          m_unpackOptions(recipe.text("unpack_options")) {
        if (m_checksums.isText() || m_checksums.isDict())
            m_checksums = {Value::Kind::List, {}, {}, {m_checksums}};
        const RecipeFile listed = recipe.easyconfig().file.sibling("checksums.json");
        if (recipe.context().source->contains(listed))
            m_listedChecksums = parseJson(recipe.context().source->read(listed).value_or(""));
    }

    void addSource(const Value& entry, bool unpack) {
        requireKeys(
            "sources", entry,
            {"filename", "download_filename", "source_urls", "extract_cmd", "alt_location"});
        const QString given = sourceName(entry);
        const bool isUrl = given.contains("://");
        const QString name = isUrl ? given.section('/', -1) : given;
        const QString remote =
            entry.has("download_filename") ? entry["download_filename"].text : name;
        Source& source = add("sources", name, entry);
        for (const Value& url : entry["source_urls"].asList() + m_urls.asList())
            source.urls.append(addressOf(url, remote));
        if (isUrl)
            source.urls = {given};
        else if (const RecipeFile beside = fileBeside(name); !beside.isOnDisk() && contains(beside))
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
        Source& source = add(parameter, name, entry);
        for (const Value& url : m_urls.asList())
            source.urls.append(addressOf(url, name));
        const auto elsewhere = m_recipe.context().source->filesNamed(name.section('/', -1));
        if (contains(fileBeside(name)) || !elsewhere.isEmpty())
            send(parameter, contains(fileBeside(name)) ? fileBeside(name) : elsewhere.first());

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

    /// A pair is a folder and something to put after the file's name, as SourceForge wants.
    static QString addressOf(const Value& url, const QString& file) {
        QStringList parts = url.texts();
        parts.insert(std::min<qsizetype>(1, parts.size()), file);
        if (parts.first().endsWith('/'))
            parts.first().chop(1);
        return parts.join('/');
    }

    void requireKeys(const QString& parameter, const Value& entry, const QStringList& honoured) {
        for (const Value& key : entry.keys) {
            if (!honoured.contains(key.text))
                m_recipe.refuse(parameter,
                                compose("Cairn cannot honour %1 in %2. Install this one with eb.",
                                        key.text, parameter));
        }
    }

    void send(const QString& parameter, const RecipeFile& file) {
        if (const auto bytes = m_recipe.context().source->read(file, maxPatchSize))
            m_job.files["files/" + m_job.sources.last().name] = *bytes;
        else
            m_recipe.refuse(parameter, compose("%1: %2", file.id(), bytes.error().message),
                            bytes.error().code);
    }

    Source& add(const QString& parameter, const QString& name, const Value& entry) {
        const QString software =
            entry.has("alt_location") ? entry["alt_location"].text : m_recipe.identity().name;
        if (name.isEmpty() || !staysInside(name) || !staysInside(software))
            m_recipe.refuse(
                parameter,
                compose("'%1' is not the name of a file inside the source folders.", name),
                "unsafe-name");

        Source source{.name = name,
                      .recipe = m_recipe.easyconfig().file.id(),
                      .subfolders = {letterFolder(software), software, "."},
                      .instructions = m_instructions};
        Value expected = m_checksums.at(m_job.sources.size());
        if (expected.isNone() && m_listedChecksums[name].isString())
            expected = Value::of(m_listedChecksums[name].toString());
        if (const auto checksums = checksumsIn(expected, name))
            source.checksums = *checksums;
        else
            m_recipe.refuse("checksums", checksums.error(), "bad-value");
        return m_job.sources.emplace_back(source);
    }

    BuildRecipe& m_recipe;
    Job& m_job;
    Script& m_script;
    Value m_checksums;
    Value m_urls;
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

void addSources(BuildRecipe& recipe, bool unpack, Job& job, Script& script) {
    SourceList list(recipe, job, script);
    for (const Value& entry : recipe.take("sources").asList())
        list.addSource(entry, unpack);
    for (const char* parameter : {"patches", "postinstallpatches"}) {
        for (const Value& entry : recipe.take(parameter).asList())
            list.addPatch(parameter, entry);
    }
}

} // namespace cairn::easybuild
