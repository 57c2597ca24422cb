#include "core/easybuild/recipe/parts.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/checksums.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/sources.h"

namespace cairn::easybuild {
namespace {

/// A part's options over the recipe's defaults, with the part's own name and version.
class PartOptions {
public:
    PartOptions(const Easyconfig& recipe, const QString& parameter, const Value& entry)
        : m_own(entry.at(2)),
          m_defaults(recipe.raw(parameter == u"exts_list" ? "exts_default_options"
                                                          : "default_component_specs")),
          m_templates(recipe.templates) {
        m_templates.setSoftware(m_templates.expand(entry.at(0).text),
                                m_templates.expand(entry.at(1).text));
    }

    QString expand(const QString& text) const { return m_templates.expand(text); }

    Value operator[](const char* key) const {
        return m_templates.expand(m_own.has(key) ? m_own[key] : m_defaults[key]);
    }

    QList<Value> patches() const {
        return (*this)["patches"].asList() + (*this)["postinstallpatches"].asList();
    }

private:
    const Value& m_own;
    const Value& m_defaults;
    Templates m_templates;
};

Value dictionaryOf(const QList<std::pair<QString, Value>>& entries) {
    Value dictionary{Value::Kind::Dict};
    for (const auto& [key, value] : entries) {
        dictionary.keys.append(Value::of(key));
        dictionary.items.append(value);
    }
    return dictionary;
}

/// A crate is a name and a version, and then a repository and a commit if it is taken from git.
Value sourceOfCrate(const Value& crate) {
    const QStringList parts = crate.texts();
    const QString file = parts.mid(0, 2).join('-');
    if (parts.size() < 4)
        return dictionaryOf(
            {{"filename", Value::of(file + ".tar.gz")},
             {"download_filename", Value::of(parts.mid(0, 2).join('/') + "/download")},
             {"source_urls", Value::of(parameters::urlOfCrates())},
             {"alt_location", Value::of("crates.io")}});
    QString repository = parts[2].section('/', -1);
    if (repository.endsWith(u".git"))
        repository.chop(4);
    return dictionaryOf(
        {{"filename", Value::of(compose("%1-%2.tar.xz", file, parts[3].left(8)))},
         {"git_config", dictionaryOf({{"url", Value::of(parts[2].section('/', 0, -2))},
                                      {"repo_name", Value::of(repository)},
                                      {"commit", Value::of(parts[3])},
                                      {"recursive", {Value::Kind::Bool, "True"}}})}});
}

QList<Value> sourcesOfCrates(const Value& crates) {
    return mapped(crates.items, sourceOfCrate);
}

QList<Source> sourcesOf(const PartOptions& options, bool isExtension, const Easyconfig& recipe,
                        const QString& pypi, const SiteEasyBuild& site) {
    QList<Value> entries = options["sources"].asList();
    if (const Value name = options["source_tmpl"];
        entries.isEmpty() && isExtension && !options["nosource"].isTruthy())
        entries = {name.isText() ? name : Value::of(options.expand("%(name)s-%(version)s.tar.gz"))};
    QList<Value> urls = options["source_urls"].asList();
    if (urls.isEmpty() && (parameters::downloadsFromPypi(recipe.easyblock()) ||
                           recipe.raw("exts_defaultclass").text == u"PythonPackage"))
        urls = {Value::of(options.expand(pypi))};
    return mapped(entries, [&](const Value& entry) {
        Source source = sourceFor(entry, sourceName(entry), urls, recipe, site);
        if (isExtension)
            source.subfolders.prepend(source.subfolders.first() + "/extensions");
        return source;
    });
}

} // namespace

std::optional<Part> partAt(const Easyconfig& recipe, const QString& parameter, qsizetype index,
                           const HostFacts& host) {
    static const QString pypi = constantsFor(host)["PYPI_SOURCE"].text; // The same on every host.
    const Value& entry = recipe.raw(parameter).at(index);
    if (entry.items.size() < 2)
        return std::nullopt;
    const PartOptions options(recipe, parameter, entry);
    return Part{parameter,
                index,
                options.expand("%(name)s"),
                sourcesOf(options, parameter == u"exts_list", recipe, pypi, siteOf(host)),
                options.patches(),
                options["checksums"].asList(),
                sourcesOfCrates(options["crates"])};
}

QList<Part> partsOf(const Easyconfig& recipe, const HostFacts& host) {
    QList<Part> parts;
    for (const QString parameter : {"components", "exts_list"}) {
        for (qsizetype index = 0; index < recipe.raw(parameter).items.size(); ++index) {
            if (const auto part = partAt(recipe, parameter, index, host))
                parts.append(*part);
        }
    }
    return parts;
}

QList<Value> patchesOfPart(const Easyconfig& recipe, const QString& parameter, qsizetype index) {
    const Value& entry = recipe.raw(parameter).at(index);
    return entry.items.size() < 2 ? QList<Value>()
                                  : PartOptions(recipe, parameter, entry).patches();
}

QList<Value> cratesOf(const Easyconfig& recipe) {
    return sourcesOfCrates(recipe.value("crates"));
}

QList<Source> sourcesOfParts(const Easyconfig& recipe, const HostFacts& host,
                             const QJsonObject& listedChecksums) {
    QList<Source> sources;
    for (const Part& part : partsOf(recipe, host)) {
        const PartOptions options(recipe, part.parameter,
                                  recipe.raw(part.parameter).at(part.index));
        QList<Source> own = part.sources;
        for (const Value& crate : part.crates)
            own.append(sourceFor(crate, sourceName(crate), {}, recipe, siteOf(host)));
        for (qsizetype i = 0; i < own.size(); ++i) {
            Value expected = part.checksums.value(i);
            if (expected.isNone() && listedChecksums[own[i].name].isString())
                expected = Value::of(listedChecksums[own[i].name].toString());
            own[i].checksums = checksumsIn(expected, own[i].name).value_or(Checksums());
            own[i].instructions = options["download_instructions"].text;
        }
        sources += own;
    }
    return sources;
}

QStringList patchesOfParts(const Easyconfig& recipe) {
    QStringList names;
    for (const QString parameter : {"components", "exts_list"}) {
        for (const Value& entry : recipe.raw(parameter).items) {
            if (entry.at(2).has("patches") || entry.at(2).has("postinstallpatches"))
                names += mapped(PartOptions(recipe, parameter, entry).patches(), patchName);
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace cairn::easybuild
