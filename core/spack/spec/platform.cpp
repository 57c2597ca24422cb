#include "core/spack/spec/platform.h"

#include "core/base/json.h"
#include "core/spack/spec/target.h"

namespace cairn::spack {
namespace {

bool isAmong(const QString& target, const QString& ranges) {
    return std::ranges::any_of(ranges.split(','), [&](const QString& range) {
        const QString low = range.section(':', 0, 0);
        const QString high = range.section(':', -1);
        return (low.isEmpty() || Target::named(target).runs(low)) &&
               (high.isEmpty() || Target::named(high).runs(target));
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

bool Platform::hasOs(const Setting& setting) const {
    const QStringList parts = partsOf(setting);
    return (parts[0].isEmpty() || parts[0] == u"linux") && (parts[1].isEmpty() || parts[1] == os);
}

bool Platform::hasTarget(const Setting& setting) const {
    const QString ranges = partsOf(setting)[2];
    return ranges.isEmpty() || isAmong(target, ranges);
}

QJsonObject Platform::record() const {
    const Target cpu = Target::named(target);
    const QJsonObject facts{{"name", cpu.name},
                            {"vendor", cpu.vendor},
                            {"features", jsonArray(cpu.features)},
                            {"generation", cpu.generation},
                            {"parents", jsonArray(cpu.parents)},
                            {"cpupart", cpu.part}};
    return {{"platform", "linux"},
            {"platform_os", os},
            {"target", cpu.vendor.isEmpty() ? QJsonValue(target) : facts}};
}

Platform Platform::fromRecord(const QJsonObject& arch) {
    return {arch["platform_os"].toString(),
            arch["target"]["name"].toString(arch["target"].toString())};
}

QString Platform::targetOf(const Setting& setting) {
    if (setting.kind != Setting::Kind::Platform)
        return {};
    return partsOf(setting)[2].section(',', 0, 0).split(':', Qt::SkipEmptyParts).value(0);
}

QString Platform::osOf(const Setting& setting) {
    return setting.kind == Setting::Kind::Platform ? partsOf(setting)[1] : QString();
}

QStringList Platform::knownTargets() {
    return Target::all().keys();
}

QJsonObject Platform::table() {
    QJsonObject rows;
    for (const Target& target : Target::all())
        rows[target.name] = QJsonObject{
            {"parents", jsonArray(target.parents)},
            {"features", jsonArray(target.features)},
            {"vendor", QJsonArray{target.vendor.isEmpty() ? "generic" : target.vendor}}};
    return rows;
}

} // namespace cairn::spack
