#include "core/spack/build/concrete_node.h"

#include "core/base/json.h"
#include "core/base/lists.h"

namespace cairn::spack {
namespace {

constexpr qsizetype shortHash = 7;

QJsonArray typesOf(Uses uses) {
    QJsonArray types;
    for (const auto& [use, name] :
         {std::pair{Use::Build, "build"}, {Use::Link, "link"}, {Use::Run, "run"}}) {
        if (uses.testFlag(use))
            types.append(name);
    }
    return types;
}

QStringList choicesOf(const Concrete& concrete, const Platform& platform) {
    QStringList words{"@=" + concrete.attributes.version.text()};
    for (const auto& [name, values] : concrete.attributes.variants.asKeyValueRange()) {
        const bool isSeveral = concrete.package->variant(name)->multi;
        words.append(Setting{.name = name, .values = values, .exact = isSeveral}.toText());
    }
    return words + mapped(concrete.flags, &Setting::toText) << "target=" + platform.target;
}

QJsonObject externalJson(const External& external) {
    return {{"spec", external.spec.toText()},
            {"prefix", external.prefix},
            {"modules", jsonArray(external.modules)},
            {"attributes", external.attributes}};
}

QJsonObject concreteJson(const Concrete& concrete, const Solution& solution,
                         const SitePackages& sitePackages) {
    QJsonObject flags;
    QJsonObject source;
    for (const Setting& setting : concrete.flags) {
        const QString text = setting.values.join(',');
        if (setting.kind == Setting::Kind::Flags)
            flags[setting.name] = jsonArray(text.split(' ', Qt::SkipEmptyParts));
        else
            source[setting.name] = text;
    }
    const auto needJson = [&](const Need& need) {
        return QJsonObject{{"hash", solution.nodes[need.to].hash},
                           {"types", typesOf(need.uses)},
                           {"virtuals", jsonArray(need.virtuals)}};
    };
    QJsonObject json{{"recipe", concrete.recipe},
                     {"os", sitePackages.platform().os},
                     {"target", sitePackages.platform().target},
                     {"flags", flags},
                     {"source", source},
                     {"needs", jsonArray(concrete.needs, needJson)}};
    if (concrete.externalNode)
        json["external"] = externalJson(concrete.externalNode->external);
    else if (const External* compiler = sitePackages.hostCompiler())
        json["compiler"] = QJsonObject{{"name", compiler->spec.name},
                                       {"version", compiler->spec.versions.single()->text()},
                                       {"prefix", compiler->prefix},
                                       {"external", externalJson(*compiler)}};
    return json;
}

} // namespace

QJsonValue variantAsJson(QStringList values) {
    values.sort();
    return Setting{{}, values}.isSwitch() ? QJsonValue(values.first() == u"true")
                                          : values.join(',');
}

Node nodeOf(const QString& name, const QString& version, const QString& hash,
            const QJsonObject& variants, bool external) {
    const QString build = version + '-' + hash.left(shortHash);
    return {.id = name + '-' + build,
            .name = name,
            .version = version,
            .module = name + '/' + build,
            .state = external ? Node::State::External : Node::State::Resolved,
            .details = {{"hash", hash}, {"variants", variants}}};
}

Node nodeFor(const Concrete& concrete, const Solution& solution, const SitePackages& sitePackages) {
    QJsonObject variants;
    for (const auto& [name, values] : concrete.attributes.variants.asKeyValueRange())
        variants[name] = variantAsJson(values);
    Node node = nodeOf(concrete.package->name, concrete.attributes.version.text(), concrete.hash,
                       variants, concrete.externalNode != nullptr);
    node.flavour = concrete.departures(sitePackages.platform());
    node.file = concrete.package->file;
    node.concrete = concreteJson(concrete, solution, sitePackages);
    node.concrete["choices"] = jsonArray(choicesOf(concrete, sitePackages.platform()));
    if (const QStringList& mirrors = sitePackages.site().mirrors; !mirrors.isEmpty())
        node.buildOptions["mirrors"] = mirrors.join('\n');
    return node;
}

} // namespace cairn::spack
