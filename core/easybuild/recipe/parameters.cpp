#include "core/easybuild/recipe/parameters.h"

#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <ranges>

namespace cairn::easybuild::parameters {
namespace {

const YamlNode& table() {
    static const YamlNode root = YamlFile::table("easybuild/parameters.yaml");
    return root;
}

QStringList ownParameters(const QString& easyblock) {
    const YamlNode& row = table()["easyblocks"][easyblock];
    QStringList names = row["takes"].texts();
    for (const QString& base : row["extends"].texts())
        names += ownParameters(base);
    return names;
}

} // namespace

QStringList mandatory() {
    static const QStringList names = table()["mandatory"].texts();
    return names;
}

QString canonical(const QString& name) {
    static const QHash<QString, QString> aliases = table()["aliases"].textsByKey();
    return aliases.value(name, name);
}

QString replacementOf(const QString& name) {
    return table()["replaced"][name].text;
}

QString meaningOf(const QString& name) {
    static const auto meanings = YamlFile::table("easybuild/meanings.yaml").textsByKey();
    return meanings.value(name);
}

QStringList dictionaries() {
    static const QStringList names = table()["dictionaries"].texts();
    return names;
}

bool isOnByDefault(const QString& name) {
    static const QStringList names = table()["on_by_default"].texts();
    return names.contains(name);
}

QStringList stepOptions() {
    return table()["of_steps"].texts();
}

QStringList withNoEffectOnSteps() {
    return table()["no_effect_on_steps"].texts();
}

bool isProse(const QString& name) {
    static const QStringList names = table()["prose"].texts();
    return names.contains(name);
}

QByteArray firstValueOf(const QString& name) {
    static const QHash<QString, QByteArray> sources = [] {
        QHash<QString, QByteArray> found;
        for (const QString& parameter : dictionaries())
            found.insert(parameter, "{}");
        const YamlNode& values = table()["first_values"];
        for (const auto& [source, names] : std::views::zip(values.keys, values.items)) {
            for (const QString& parameter : names.texts())
                found.insert(parameter, source.text.toUtf8());
        }
        return found;
    }();
    return sources.value(name, "''");
}

bool isFlagOrText(const QString& name) {
    return table()["flag_or_text"].texts().contains(name);
}

QStringList moduleClasses() {
    return table()["module_classes"].texts();
}

QStringList ofParts(const QString& easyblock) {
    QStringList names = table()["of_parts"].texts() + stepOptions();
    // The parameters of a bundle are about the whole, and not about one of its parts.
    const QStringList ofBundles = ownParameters("Bundle");
    for (const QString& name : ownParameters(easyblock)) {
        if (!ofBundles.contains(name))
            names.append(name);
    }
    return names;
}

QStringList genericEasyblocks() {
    return mapped(table()["easyblocks"].keys, &YamlNode::text);
}

bool downloadsFromPypi(const QString& easyblock) {
    static const QStringList easyblocks = table()["from_pypi"].texts();
    return easyblocks.contains(easyblock);
}

QString urlOfCrates() {
    return table()["url_of_crates"].text;
}

bool needsCudaCapabilities(const QString& easyblock) {
    return table()["need_cuda_capabilities"].texts().contains(easyblock);
}

QString eulaOf(const QString& easyblock) {
    const YamlNode& eulas = table()["eulas"];
    for (const auto& [licence, easyblocks] : std::views::zip(eulas.keys, eulas.items)) {
        if (easyblocks.texts().contains(easyblock))
            return licence.text;
    }
    return {};
}

QStringList acceptedBy(const QString& easyblock) {
    static const QStringList common = mandatory() + table()["common"].texts();
    return common + ownParameters(easyblock);
}

} // namespace cairn::easybuild::parameters
