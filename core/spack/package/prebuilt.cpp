#include "core/spack/package/prebuilt.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::spack {
namespace {

/// Before Spack 0.22, an edge had its types under `type`.
Prebuilt::Edge storedEdgeOf(const QJsonValue& edge) {
    const QStringList types = stringsOf(edge["parameters"]["deptypes"]) + stringsOf(edge["type"]);
    return {edge["hash"].toString(), usesNamed(types), stringsOf(edge["parameters"]["virtuals"])};
}

void readParameters(Prebuilt& node, const QJsonObject& parameters) {
    for (auto parameter = parameters.begin(); parameter != parameters.end(); ++parameter) {
        const QString name = parameter.key();
        const QJsonValue value = parameter.value();
        QStringList values =
            value.isArray() ? stringsOf(value) : QStringList{value.toVariant().toString()};
        const Setting::Kind kind = Setting::kindOf(name);
        if (kind == Setting::Kind::Variant) {
            values.sort();
            node.attributes.variants[name] = values;
        } else if (!values.isEmpty() && name != u"patches") {
            node.flags.append({name, {values.join(' ')}, kind});
        }
    }
}

} // namespace

Result<Prebuilt> Prebuilt::fromRecord(const QJsonObject& record, Origin origin,
                                      const QString& prefix) {
    // A version from git is stored as git.REF=VERSION.
    const QString version = record["version"].toString().section('=', -1);
    Prebuilt node{.origin = origin,
                  .prefix = prefix,
                  .hash = record["hash"].toString(),
                  .name = record["name"].toString(),
                  .attributes = {Version(version)},
                  .platform = Platform::fromRecord(record["arch"].toObject()),
                  .edges = mapped(record["dependencies"].toArray(), storedEdgeOf),
                  .record = record};
    for (const QString& word : {node.hash, node.name, version, node.platform.target}) {
        if (word.isEmpty() || !isPlainWord(word) || word.contains('/') || word.startsWith('.'))
            return failure("bad-lock",
                           compose("The node '%1' lacks a plain name, version, target or hash.",
                                   node.name + '/' + node.hash));
    }
    readParameters(node, record["parameters"].toObject());
    return node;
}

bool Prebuilt::has(const Setting& setting) const {
    if (setting.kind == Setting::Kind::Variant || setting.kind == Setting::Kind::Platform)
        return attributes.have(setting, platform);
    const QString& wanted = setting.values.first();
    if (setting.name == u"namespace")
        return record["namespace"] == wanted;
    if (setting.name == u"patches") {
        const QString patches = ',' + stringsOf(record["parameters"]["patches"]).join(',');
        return std::ranges::all_of(wanted.split(','), [&](const QString& checksum) {
            return patches.contains(',' + checksum.trimmed());
        });
    }
    const Setting* own = findBy(flags, &Setting::name, setting.name);
    const QStringList words = own ? own->values.first().split(' ') : QStringList();
    return std::ranges::all_of(wanted.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return words.contains(word); });
}

void PrebuiltIndex::add(Prebuilt node) {
    insert(std::make_shared<const Prebuilt>(std::move(node)));
}

void PrebuiltIndex::add(const PrebuiltIndex& others) {
    for (const SharedPrebuilt& node : others.m_nodes)
        insert(node);
}

void PrebuiltIndex::insert(const SharedPrebuilt& node) {
    if (m_nodes.contains(node->hash))
        return;
    m_nodes.insert(node->hash, node);
    m_named[node->name].append(node.get());
}

QList<const Prebuilt*> PrebuiltIndex::startingWith(const QString& hash) const {
    QList<const Prebuilt*> found;
    for (auto node = m_nodes.lowerBound(hash); node != m_nodes.end() && node.key().startsWith(hash);
         ++node)
        found.append(node->get());
    return found;
}

} // namespace cairn::spack
