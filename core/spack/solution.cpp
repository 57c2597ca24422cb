#include "core/spack/solution.h"

#include "core/base/lists.h"

#include <QCryptographicHash>

namespace cairn::spack {
namespace {

QString base32(const QByteArray& bytes) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz234567";
    QString text;
    for (const char byte : bytes)
        text += QLatin1Char(letters[uchar(byte) % letters.size()]);
    return text;
}

QString hashOf(const Concrete& node, const QList<Concrete>& nodes, const Platform& platform) {
    QStringList lines{node.package->name, node.traits.version.text(), platform.os, platform.target,
                      node.installed ? node.installed->external.prefix
                                     : QString::fromLatin1(node.package->contentId.toHex())};
    for (const auto& [name, values] : node.traits.variants.asKeyValueRange())
        lines.append(name + '=' + values.join(','));
    lines += mapped(node.flags, &Setting::toText);
    for (const Need& need : node.needs)
        lines.append(nodes[need.to].hash + ' ' + QString::number(need.uses.toInt()));
    return base32(QCryptographicHash::hash(lines.join('\n').toUtf8(), QCryptographicHash::Sha256));
}

void addFlags(Solution& solution, const QString& package, const Setting& flags) {
    for (qsizetype i = 0; i < solution.nodes.size(); ++i) {
        if (solution.nodes[i].package->name != package)
            continue;
        const auto below = flags.propagates ? solution.withinReach(i) : QList<qsizetype>();
        for (const qsizetype to : below + QList{i}) {
            Concrete& node = solution.nodes[to];
            if (!node.installed && !findBy(node.flags, &Setting::name, flags.name))
                node.flags.append({flags.name, flags.values, flags.kind});
        }
    }
}

} // namespace

QString Concrete::departures(const Platform& platform) const {
    Spec changed;
    const Traits usual = Traits::completed(*package, traits.version, {}, platform);
    for (const auto& [name, values] : traits.variants.asKeyValueRange()) {
        QStringList defaults = usual.variants.value(name, package->variant(name)->defaults);
        defaults.sort();
        if (values != defaults)
            changed.settings.append({name, values});
    }
    changed.settings += flags;
    return changed.toText();
}

QList<qsizetype> Solution::withinReach(qsizetype node) const {
    QList<qsizetype> found{node};
    QSet<qsizetype> seen{node};
    for (qsizetype next = 0; next != found.size();) {
        for (const Need& need : nodes[found[next++]].needs) {
            if (need.uses.testAnyFlags(Use::Link | Use::Run) && !seen.contains(need.to))
                seen.insert(found.emplace_back(need.to));
        }
    }
    found.removeFirst();
    return found + filtered(mapped(nodes[node].needs, &Need::to),
                            [&](qsizetype direct) { return !seen.contains(direct); });
}

void Solution::seal(const Request& request, const Platform& platform) {
    for (const Wish& wish : wishesOf(request)) {
        if (wish.setting && wish.setting->kind == Setting::Kind::Flags)
            addFlags(*this, wish.node->name, *wish.setting);
    }
    for (Concrete& node : nodes)
        node.hash = hashOf(node, nodes, platform);
}

} // namespace cairn::spack
