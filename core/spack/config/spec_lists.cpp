#include "core/spack/config/spec_lists.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <QSysInfo>

#include <ranges>

namespace cairn::spack {
namespace {

std::unexpected<Problem> tooMany(const YamlFile& file, const YamlNode& item) {
    return failure("too-large", compose("This is over the limit of %1 specs.", SpecLists::limit),
                   file.locate(item));
}

Spec merged(Spec spec, const Spec& more) {
    if (spec.name.isEmpty())
        std::tie(spec.name, spec.nameSpace) = std::tie(more.name, more.nameSpace);
    if (!more.versions.isAny())
        spec.versions = more.versions;
    spec.settings += more.settings;
    spec.dependencies += more.dependencies;
    return spec;
}

/// True if the spec already has every constraint of the pattern.
bool says(const Spec& spec, const Spec& pattern) {
    const auto hasSetting = [&](const Setting& wanted) {
        const Setting* own = spec.setting(wanted.name);
        return own && own->values == wanted.values;
    };
    const auto hasDependency = [&](const Spec& wanted) {
        return std::ranges::any_of(spec.dependencies,
                                   [&](const Spec& d) { return says(d, wanted); });
    };
    return (pattern.name.isEmpty() || pattern.name == spec.name) &&
           (pattern.versions.isAny() ||
            (!spec.versions.isAny() && spec.versions.overlaps(pattern.versions))) &&
           std::ranges::all_of(pattern.settings, hasSetting) &&
           std::ranges::all_of(pattern.dependencies, hasDependency);
}

Value dictionary(const QList<std::pair<QString, Value>>& entries) {
    Value value{Value::Kind::Dict};
    for (const auto& [key, item] : entries) {
        value.keys.append(Value::of(key));
        value.items.append(item);
    }
    return value;
}

/// Returns the names that a `when:` condition can use. Its `env` holds only the environment
/// variables that the condition names in quotes.
Value namesFor(const QString& condition, const HostFacts& host, const QString& target) {
    QList<std::pair<QString, Value>> variables;
    static const QRegularExpression quotedName(R"(['"](\w+)['"])");
    for (const auto& match : quotedName.globalMatch(condition)) {
        if (const QByteArray name = match.captured(1).toUtf8(); qEnvironmentVariableIsSet(name))
            variables.append({match.captured(1), Value::of(qEnvironmentVariable(name))});
    }
    const Value all = Value::of(compose("linux-%1-%2", host.distribution, target));
    return dictionary({{"platform", Value::of("linux")},
                       {"os", Value::of(host.distribution)},
                       {"target", Value::of(target)},
                       {"architecture", all},
                       {"arch_str", all},
                       {"hostname", Value::of(QSysInfo::machineHostName())},
                       {"env", dictionary(variables)}});
}

} // namespace

Result<bool> SpecLists::applies(const YamlFile& file, const YamlNode& item) const {
    const YamlNode& when = item["when"];
    if (!when.isScalar())
        return true;
    const Context& context = m_loader.context();
    PackageCache& packageCache = m_loader.packageCache();
    const QString target = packageCache.toolingOf(context.host).target;
    const Task task{"condition", namesFor(when.text, context.host, target).encode()};
    const auto answer =
        packageCache.reader().read(task, {RecipeFile::typed(when.text)}, context).first();
    if (answer && answer->has("holds"))
        return (*answer)["holds"].isTruthy();
    return failure("evaluation",
                   "Cairn cannot evaluate this condition. " +
                       (answer ? (*answer)["message"].text : answer.error().message),
                   file.locate(when));
}

Result<> SpecLists::define(const YamlFile& file, const YamlNode& definitions) {
    for (const YamlNode& definition : definitions.items) {
        const bool counts = CAIRN_TRY(applies(file, definition));
        for (const auto& [name, list] : std::views::zip(definition.keys, definition.items)) {
            if (name.text == u"when")
                continue;
            const QList<Spec> specs = counts ? CAIRN_TRY(expandAll(file, list)) : QList<Spec>();
            m_lists[name.text] += specs;
            if (m_lists[name.text].size() > limit)
                return tooMany(file, name);
        }
    }
    return {};
}

Result<QList<Spec>> SpecLists::expandAll(const YamlFile& file, const YamlNode& list) const {
    const QList<YamlNode> items = list.isScalar() ? QList{list} : list.items;
    QList<Spec> specs;
    for (const YamlNode& item : items) {
        specs += CAIRN_TRY(expand(file, item));
        if (specs.size() > limit)
            return tooMany(file, list);
    }
    return specs;
}

Result<QList<Spec>> SpecLists::expand(const YamlFile& file, const YamlNode& item) const {
    if (item.isSequence())
        return expandAll(file, item);
    if (item.indexOf("matrix") >= 0)
        return expandMatrix(file, item);
    if (item.indexOf("group") >= 0)
        return expandAll(file, item["specs"]);
    if (item.text.startsWith('$'))
        return expandReference(file, item);
    return QList{CAIRN_TRY(specIn(file, item))};
}

Result<QList<Spec>> SpecLists::expandReference(const YamlFile& file, const YamlNode& item) const {
    const bool asDependency = item.text.startsWith(u"$%") || item.text.startsWith(u"$^");
    const QString name = item.text.mid(asDependency ? 2 : 1);
    if (!m_lists.contains(name))
        return failure("bad-setting",
                       compose("No list called %1 is defined before this.%2", name,
                               didYouMean(name, m_lists.keys())),
                       file.locate(item));
    if (!asDependency)
        return m_lists[name];
    return mapped(m_lists[name], [&](const Spec& spec) {
        return Spec::parse((item.text[1] + spec.toText()).toUtf8()).value_or(spec);
    });
}

Result<QList<Spec>> SpecLists::expandMatrix(const YamlFile& file, const YamlNode& item) const {
    QList<Spec> product{Spec()};
    for (const YamlNode& row : item["matrix"].items) {
        const QList<Spec> factors = CAIRN_TRY(expandAll(file, row));
        if (product.size() * factors.size() > limit)
            return tooMany(file, item);
        for (const Spec& spec : std::exchange(product, {}))
            product += mapped(factors, [&](const Spec& factor) { return merged(spec, factor); });
    }
    for (const Spec& excluded : CAIRN_TRY(expandAll(file, item["exclude"])))
        product.removeIf([&](const Spec& spec) { return says(spec, excluded); });
    return product;
}

} // namespace cairn::spack
