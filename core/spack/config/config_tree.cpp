#include "core/spack/config/config_tree.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/yaml/yaml_edit.h"

#include <QRegularExpression>
#include <QSet>

#include <ranges>

namespace cairn::spack {
namespace {

using Merging = ConfigNode::Merging;

/// A key may be a spec, and the colon of `hdf5@1.10:` belongs to its versions.
Merging mergingOf(const QString& key) {
    if (key.size() < 2 || key.contains('@'))
        return Merging::Usual;
    if (key.endsWith(':'))
        return Merging::Replace;
    if (key.endsWith('+'))
        return Merging::Prepend;
    return key.endsWith('-') ? Merging::Append : Merging::Usual;
}

ConfigNode configNodeOf(const YamlNode& node, const std::shared_ptr<const ConfigFile>& origin,
                        bool isBelowAlias) {
    ConfigNode value{.kind = node.kind,
                     .text = node.text,
                     .origin = origin,
                     .span = node.span,
                     .isAlias = isBelowAlias || node.alias};
    for (const YamlNode& item : node.items)
        value.items.append(configNodeOf(item, origin, value.isAlias));
    for (const auto& [key, item] : std::views::zip(node.keys, value.items)) {
        item.merging = mergingOf(key.text);
        item.key = item.merging == Merging::Usual ? key.text : key.text.chopped(1);
        item.keySpan = key.span;
    }
    return value;
}

QList<ConfigNode> overlaidList(const ConfigNode& lower, const ConfigNode& higher) {
    const QList<QJsonValue> values = mapped(higher.items, &ConfigNode::toJson);
    const QSet<QJsonValue> known(values.begin(), values.end());
    const QList<ConfigNode> rest = filtered(
        lower.items, [&](const ConfigNode& item) { return !known.contains(item.toJson()); });
    return higher.merging == Merging::Append ? rest + higher.items : higher.items + rest;
}

QList<ConfigNode> overlaidMapping(const ConfigNode& lower, const ConfigNode& higher) {
    QHash<QString, const ConfigNode*> left;
    for (const ConfigNode& item : lower.items)
        left[item.key] = &item;
    QList<ConfigNode> items;
    for (const ConfigNode& item : higher.items) {
        const ConfigNode* below = left.take(item.key);
        items.append(below ? overlaid(*below, item) : item);
    }
    return items +
           filtered(lower.items, [&](const ConfigNode& item) { return left.contains(item.key); });
}

/// A text that YAML would read as a number or a Boolean is quoted.
QByteArray yamlText(const QString& text) {
    static const QRegularExpression typed(R"(^(\d[\w.+-]*|true|false|yes|no|on|off)\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    return text.contains(typed) ? '"' + text.toUtf8() + '"' : yaml::scalar(text);
}

QByteArray flowYaml(const QJsonValue& value) {
    if (value.isString())
        return yamlText(value.toString());
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

} // namespace

ConfigNode ConfigNode::of(const YamlNode& node, const std::shared_ptr<const ConfigFile>& origin) {
    return configNodeOf(node, origin, false);
}

const ConfigNode& ConfigNode::operator[](QAnyStringView name) const {
    static const ConfigNode null;
    const ConfigNode* found = isMapping() ? findBy(items, &ConfigNode::key, name) : nullptr;
    return found ? *found : null;
}

QList<ConfigNode> ConfigNode::list() const {
    return isSequence() || isNull() ? items : QList{*this};
}

QStringList ConfigNode::texts() const {
    return mapped(list(), &ConfigNode::text);
}

std::optional<bool> ConfigNode::toBool() const {
    return isScalar() ? YamlNode{.kind = kind, .text = text}.toBool() : std::nullopt;
}

QJsonValue ConfigNode::toJson() const {
    if (isSequence())
        return jsonArray(items, &ConfigNode::toJson);
    if (!isMapping())
        return isScalar() && typed.isNull() ? QJsonValue(text) : typed;
    QJsonObject object;
    for (const ConfigNode& item : items)
        object[item.key] = item.toJson();
    return object;
}

bool ConfigNode::isEmpty() const {
    return !isScalar() && std::ranges::all_of(items, &ConfigNode::isEmpty);
}

bool ConfigNode::isQuoted() const {
    const QByteArray written = origin ? span.of(origin->map.bytes()) : QByteArray();
    return written.startsWith('"') || written.startsWith('\'');
}

Location ConfigNode::location() const {
    return origin ? origin->map.locate(origin->file.id(), span) : Location();
}

Location ConfigNode::keyLocation() const {
    return origin && !key.isEmpty() ? origin->map.locate(origin->file.id(), keySpan) : location();
}

Result<Spec> ConfigNode::toSpec() const {
    if (!isScalar())
        return failure("bad-setting", "A spec is expected here.", location());
    return Spec::parse(text.toUtf8()).transform_error([&](Problem problem) {
        ConfigNode part = *this;
        const qsizetype start = origin ? span.of(origin->map.bytes()).indexOf(text.toUtf8()) : -1;
        if (const Span inText = problem.location.span; start >= 0)
            part.span = {span.begin + start + inText.begin, span.begin + start + inText.end};
        problem.location = part.location();
        return problem;
    });
}

ConfigNode overlaid(const ConfigNode& lower, ConfigNode higher) {
    if (higher.merging != Merging::Replace && lower.kind == higher.kind) {
        if (higher.isSequence())
            higher.items = overlaidList(lower, higher);
        else if (higher.isMapping())
            higher.items = overlaidMapping(lower, higher);
        else if (higher.merging == Merging::Prepend)
            higher.text += lower.text;
        else if (higher.merging == Merging::Append)
            higher.text.prepend(lower.text);
    }
    // Spack will lay the result over its own defaults, which the lower scope has replaced.
    if (lower.merging == Merging::Replace)
        higher.merging = Merging::Replace;
    return higher;
}

QByteArray blockYaml(const QJsonObject& mapping, const ConfigNode& model, int indent) {
    QStringList keys = filtered(mapped(model.items, &ConfigNode::key),
                                [&](const QString& key) { return mapping.contains(key); });
    keys += mapping.keys();
    keys.removeDuplicates();
    const QByteArray margin(indent, ' ');
    QByteArray text;
    for (const QString& key : std::as_const(keys)) {
        const QJsonValue value = mapping[key];
        const bool replaces = model[key].merging == Merging::Replace;
        const QByteArray name = yamlText(key);
        if (name.startsWith('"'))
            text += margin + yamlText(replaces ? key + ':' : key) + ':';
        else
            text += margin + name + (replaces ? "::" : ":");
        if (const QJsonObject object = value.toObject(); !object.isEmpty()) {
            text += '\n' + blockYaml(object, model[key], indent + 2);
        } else if (const QJsonArray array = value.toArray(); !array.isEmpty()) {
            text += '\n';
            for (const QJsonValue item : array)
                text += margin + "- " + flowYaml(item) + '\n';
        } else {
            text += ' ' + flowYaml(value) + '\n';
        }
    }
    return text;
}

} // namespace cairn::spack
