#include "core/easybuild/recipe/templates.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

const YamlNode& templateTable() {
    static const YamlNode root = YamlFile::table("easybuild/templates.yaml");
    return root;
}

const QHash<QString, QString>& aliases() {
    static const auto names = templateTable()["aliases"].textsByKey();
    return names;
}

const QStringList& versionEndings() {
    static const QStringList endings{"ver", "majver", "minver", "shortver"};
    return endings;
}

/// A run of percent signs that leads up to `(name)s`. Only there is the sign special: each pair
/// stands for one sign, and an odd one out asks for the template.
struct Placeholder {
    qsizetype begin;
    qsizetype bracket;
    qsizetype end;

    qsizetype signs() const { return bracket - begin; }
    QStringView nameIn(QStringView text) const {
        return text.sliced(bracket + 1, end - bracket - 3);
    }
};

std::optional<Placeholder> nextPlaceholder(QStringView text, qsizetype from) {
    const auto isOfName = [](QChar c) {
        return c < u'\x80' && (c.isLetterOrNumber() || c == u'_');
    };
    for (qsizetype at = text.indexOf(u"%(", from); at >= 0; at = text.indexOf(u"%(", at + 2)) {
        const qsizetype close =
            std::find_if_not(text.begin() + at + 2, text.end(), isOfName) - text.begin();
        if (close == at + 2 || !text.sliced(close).startsWith(u")s"))
            continue;
        qsizetype begin = at;
        while (begin > from && text[begin - 1] == u'%')
            --begin;
        return Placeholder{begin, at + 1, close + 2};
    }
    return std::nullopt;
}

bool hasPlaceholder(const Value& value) {
    return value.text.contains(u"%(") || std::ranges::any_of(value.keys, hasPlaceholder) ||
           std::ranges::any_of(value.items, hasPlaceholder);
}

std::optional<QString> partOfVersion(const QString& version, const QString& name) {
    static const QHash<QString, std::pair<qsizetype, qsizetype>> stretches{
        {"version_major", {0, 1}},       {"version_minor", {1, 1}},
        {"version_patch", {2, 1}},       {"version_major_minor", {0, 2}},
        {"version_minor_patch", {1, 2}}, {"version_major_minor_patch", {0, 3}}};
    const auto [first, count] = stretches.value(name);
    if (count == 0 || first + count > version.count('.') + 1)
        return std::nullopt;
    return version.section('.', first, first + count - 1);
}

Value valueOfNode(const YamlNode& node) {
    if (node.isScalar())
        return Value::of(node.text);
    return {node.isMapping() ? Value::Kind::Dict : Value::Kind::Tuple,
            {},
            mapped(node.keys, valueOfNode),
            mapped(node.items, valueOfNode)};
}

void define(Value& constants, const QString& name, const QString& text) {
    constants.keys.append(Value::of(name));
    constants.items.append(Value::of(text));
}

Value fixedConstants() {
    Value constants = valueOfNode(templateTable()["constants"]);
    const YamlNode& renamed = templateTable()["constant_aliases"];
    for (const auto& [alias, name] : std::views::zip(renamed.keys, renamed.items))
        define(constants, alias.text, templateTable()["constants"][name.text].text);
    const YamlNode& stems = templateTable()["archive_stems"];
    const YamlNode& endings = templateTable()["archive_endings"];
    for (const auto& [stemName, stem] : std::views::zip(stems.keys, stems.items)) {
        for (const auto& [endingName, ending] : std::views::zip(endings.keys, endings.items))
            define(constants, stemName.text + '_' + endingName.text, stem.text + ending.text);
    }
    return constants;
}

} // namespace

Value constantsFor(const HostFacts& host) {
    static const Value fixed = fixedConstants();
    Value constants = fixed;
    define(constants, "ARCH", host.architecture);
    define(constants, "HOME", host.home);
    define(constants, "OS_NAME", host.osName);
    define(constants, "OS_VERSION", host.osVersion);
    // Recipes read these two from eb's own variables, which would give them the same values.
    QMap<QString, QString> variables;
    for (const auto& [name, value] : siteOf(host).own.asKeyValueRange()) {
        if (name == u"cuda-compute-capabilities" || name == u"optarch")
            variables["EASYBUILD_" + name.toUpper().replace('-', '_')] =
                QString(value).replace(", ", ",");
    }
    variables.insert(siteOf(host).variables);
    for (const auto& [name, value] : variables.asKeyValueRange())
        define(constants, '$' + name, value);
    return constants;
}

const QStringList& Templates::knownNames() {
    static const QStringList names = [] {
        QStringList all =
            templateTable()["from_recipe"].texts() + templateTable()["from_build"].texts();
        for (const QString& start : templateTable()["versioned_software"].texts()) {
            for (const QString& ending : versionEndings())
                all.append(start + ending);
        }
        return all;
    }();
    return names;
}

bool Templates::isKnown(const QString& name) {
    return knownNames().contains(name) || aliases().contains(name);
}

bool Templates::areLeftToEasyblock(const QString& parameter) {
    static const QStringList names = templateTable()["private"].texts();
    return names.contains(parameter);
}

QStringList Templates::namesIn(const QString& text) {
    return Templates().unresolvedIn(text);
}

QString Templates::softwareBehind(const QString& name) {
    const YamlNode& software = templateTable()["versioned_software"];
    const QString canonical = aliases().value(name, name);
    for (const auto& [key, start] : std::views::zip(software.keys, software.items)) {
        if (canonical.startsWith(start.text) &&
            versionEndings().contains(canonical.mid(start.text.size())))
            return key.text;
    }
    return {};
}

/// A bundle has thousands of extensions, so what follows from the software is made on demand.
std::optional<QString> Templates::valueOf(const QString& name) const {
    if (const auto given = m_values.find(name); given != m_values.end())
        return *given;
    if (!m_software)
        return std::nullopt;
    const auto& [software, version] = *m_software;
    if (name == u"name")
        return software;
    if (name == u"version")
        return version;
    if (name == u"namelower")
        return software.toLower();
    if (name == u"nameletter")
        return software.left(1);
    if (name == u"nameletterlower")
        return software.left(1).toLower();
    return partOfVersion(version, name);
}

void Templates::setDependency(const QString& software, const QString& version) {
    static const YamlNode& versioned = templateTable()["versioned_software"];
    for (const auto& [key, start] : std::views::zip(versioned.keys, versioned.items)) {
        if (key.text.compare(software, Qt::CaseInsensitive) != 0)
            continue;
        const QStringList parts = version.split('.');
        set(start.text + "ver", version);
        set(start.text + "majver", parts.first());
        set(start.text + "shortver", parts.mid(0, 2).join('.'));
        if (parts.size() > 1)
            set(start.text + "minver", parts[1]);
    }
}

struct Templates::Expansion {
    QStringList inProgress;
    QStringList unresolved;
    qint64 budget = maxFileSize; ///< Templates that use each other can double at every step.
};

QString Templates::expand(const QString& text, Expansion& expansion) const {
    QString result;
    qsizetype copied = 0;
    for (auto found = nextPlaceholder(text, 0); found; found = nextPlaceholder(text, found->end)) {
        result += QStringView(text).sliced(copied, found->begin + found->signs() / 2 - copied);
        copied = found->bracket;
        if (found->signs() % 2 == 0)
            continue;
        const QString written = found->nameIn(text).toString();
        const QString name = aliases().value(written, written);
        const std::optional<QString> value = valueOf(name);
        if (!value || expansion.inProgress.contains(name) || expansion.budget < 0) {
            expansion.unresolved.append(written);
            result += '%';
            continue;
        }
        expansion.budget -= value->size() + 1;
        expansion.inProgress.append(name);
        result += expand(*value, expansion);
        expansion.inProgress.removeLast();
        copied = found->end;
    }
    return copied == 0 ? text : result.append(QStringView(text).sliced(copied));
}

QString Templates::expand(const QString& text) const {
    Expansion expansion;
    return expand(text, expansion);
}

Value Templates::expand(Value value) const {
    if (!hasPlaceholder(value))
        return value; // It goes on sharing its memory.
    value.text = expand(value.text);
    for (Value& key : value.keys)
        key = expand(key);
    for (Value& item : value.items)
        item = expand(item);
    return value;
}

QStringList Templates::unresolvedIn(const QString& text) const {
    Expansion expansion;
    expand(text, expansion);
    expansion.unresolved.removeDuplicates();
    return expansion.unresolved;
}

} // namespace cairn::easybuild
