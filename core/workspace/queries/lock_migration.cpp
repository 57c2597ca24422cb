#include "core/workspace/queries/lock_migration.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/package/host_tooling.h"

namespace cairn {
namespace {

QString nameAndVersionIn(const QString& module) {
    return module.section('-', 0, -2);
}

QStringList versionsNeededBy(const QJsonValue& node) {
    QStringList versions = mapped(stringsOf(node["dependencies"]), nameAndVersionIn);
    versions.sort();
    return versions;
}

} // namespace

HostFacts preferringVersionsOf(const QJsonObject& formerNodes, HostFacts facts) {
    auto host = facts.ofEcosystems.get<spack::SpackHost>();
    const QList<BuildConfiguration> installs = std::exchange(host.preferred, {});
    for (const QString& module : formerNodes.keys()) {
        const QString name = module.section('/', 0, 0);
        const QString version = "@=" + nameAndVersionIn(module).section('/', 1);
        // A host that prefers its installs has also taken their variants when it wrote the lock.
        host.preferred += filtered(installs, [&](const BuildConfiguration& install) {
            return install.name == name && install.choices.contains(version);
        });
        host.preferred.append({name, {version}});
    }
    host.reusesPrebuilt = false;
    facts.ofEcosystems.set(host);
    return facts;
}

QJsonObject withPresentHashes(const QJsonObject& formerNodes, const QJsonObject& present) {
    QMultiMap<QString, QString> unmatched;
    for (const QString& module : present.keys())
        unmatched.insert(nameAndVersionIn(module), module);
    QJsonObject nodes;
    for (const QString& former : formerNodes.keys()) {
        QJsonObject node = formerNodes[former].toObject();
        const QStringList candidates = unmatched.values(nameAndVersionIn(former));
        const auto likeness = [&](const QString& module) {
            return std::pair(present[module]["fingerprint"] == node.value("fingerprint"),
                             versionsNeededBy(present[module]) == versionsNeededBy(node));
        };
        const QString module =
            candidates.isEmpty() ? former : std::ranges::max(candidates, {}, likeness);
        if (likeness(module).second)
            node["dependencies"] = present[module]["dependencies"];
        unmatched.remove(nameAndVersionIn(former), module);
        nodes[module] = node;
    }
    return nodes;
}

} // namespace cairn
