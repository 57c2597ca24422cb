#include "core/easybuild/recipe/templates.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <QRegularExpression>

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

/// A percent sign is special only in a run that leads up to `(name)s`. There, each pair stands
/// for one sign, and an odd one out asks for the template.
const QRegularExpression& templatePattern() {
    static const QRegularExpression pattern(R"((?<!%)(%++)\((\w+)\)s)");
    return pattern;
}

Value valueOf(const YamlNode& node) {
    if (node.isScalar())
        return Value::of(node.text);
    return {node.isMapping() ? Value::Kind::Dict : Value::Kind::Tuple,
            {},
            mapped(node.keys, valueOf),
            mapped(node.items, valueOf)};
}

void define(Value& constants, const QString& name, const QString& text) {
    constants.keys.append(Value::of(name));
    constants.items.append(Value::of(text));
}

Value fixedConstants() {
    Value constants = valueOf(templateTable()["constants"]);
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
    return templateTable()["private"].texts().contains(parameter);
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

void Templates::setSoftware(const QString& name, const QString& version) {
    set("name", name);
    set("namelower", name.toLower());
    set("nameletter", name.left(1));
    set("nameletterlower", name.left(1).toLower());
    set("version", version);

    const QStringList parts = version.split('.');
    const auto setParts = [&](const char* key, qsizetype first, qsizetype count) {
        if (first + count <= parts.size())
            set(key, parts.mid(first, count).join('.'));
        else
            m_values.remove(key);
    };
    setParts("version_major", 0, 1);
    setParts("version_minor", 1, 1);
    setParts("version_patch", 2, 1);
    setParts("version_major_minor", 0, 2);
    setParts("version_minor_patch", 1, 2);
    setParts("version_major_minor_patch", 0, 3);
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
    if (!text.contains(u"%("))
        return text;
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : templatePattern().globalMatch(text)) {
        const qsizetype signs = match.capturedLength(1);
        result += text.mid(copied, match.capturedStart() - copied) + QString(signs / 2, '%');
        copied = match.capturedEnd(1);
        if (signs % 2 == 0)
            continue;
        const QString name = match.captured(2);
        const auto value = m_values.find(aliases().value(name, name));
        if (value == m_values.end() || expansion.inProgress.contains(value.key()) ||
            expansion.budget < 0) {
            expansion.unresolved.append(name);
            result += '%';
            continue;
        }
        expansion.budget -= value->size() + 1;
        expansion.inProgress.append(value.key());
        result += expand(*value, expansion);
        expansion.inProgress.removeLast();
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

QString Templates::expand(const QString& text) const {
    Expansion expansion;
    return expand(text, expansion);
}

Value Templates::expand(Value value) const {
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
