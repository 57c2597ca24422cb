#include "core/spack/spec/platform.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <ranges>

namespace cairn::spack {
namespace {

const YamlNode& targets() {
    static const YamlNode table = YamlFile::table("spack/targets.yaml");
    return table;
}

bool runs(const QString& cpu, const QString& code) {
    return cpu == code ||
           std::ranges::any_of(targets()[cpu]["parents"].items,
                               [&](const YamlNode& older) { return runs(older.text, code); });
}

bool isAmong(const QString& target, const QString& ranges) {
    return std::ranges::any_of(ranges.split(','), [&](const QString& range) {
        const QString low = range.section(':', 0, 0);
        const QString high = range.section(':', -1);
        return (low.isEmpty() || runs(target, low)) && (high.isEmpty() || runs(high, target));
    });
}

/// The platform, the OS and the target that a setting names, each empty if it is left open.
QStringList partsOf(const Setting& setting) {
    const QString& value = setting.values.first();
    QStringList parts = setting.name == u"platform" ? QStringList{value}
                        : setting.name == u"os"     ? QStringList{{}, value}
                        : setting.name == u"target" ? QStringList{{}, {}, value}
                                                    : value.split('-');
    parts.resize(3);
    std::ranges::replace(parts, "None", QString());
    return parts;
}

} // namespace

bool Platform::satisfies(const Setting& setting) const {
    const QStringList parts = partsOf(setting);
    return (parts[0].isEmpty() || parts[0] == u"linux") && (parts[1].isEmpty() || parts[1] == os) &&
           (parts[2].isEmpty() || isAmong(target, parts[2]));
}

QString Platform::targetOf(const Setting& setting) {
    if (setting.kind != Setting::Kind::Platform)
        return {};
    return partsOf(setting)[2].section(',', 0, 0).split(':', Qt::SkipEmptyParts).value(0);
}

QStringList Platform::knownTargets() {
    return mapped(targets().keys, &YamlNode::text);
}

QString Platform::genericTargetFor(const QString& architecture, const QStringList& cpuFlags) {
    QString newest = architecture;
    for (const auto& [name, row] : std::views::zip(targets().keys, targets().items)) {
        if (cpuFlags.contains(row["flag"].text) && runs(name.text, newest))
            newest = name.text;
    }
    return newest;
}

QJsonObject Platform::table() {
    QJsonObject rows;
    for (const auto& [name, row] : std::views::zip(targets().keys, targets().items)) {
        QJsonObject columns;
        for (const auto& [column, value] : std::views::zip(row.keys, row.items))
            columns[column.text] = jsonArray(value.texts());
        rows[name.text] = columns;
    }
    return rows;
}

} // namespace cairn::spack
