#include "core/spack/spec/target.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/yaml/yaml.h"

#include <ranges>

namespace cairn::spack {
namespace {

QStringList ancestorsIn(const YamlNode& table, const QString& name) {
    const QStringList parents = table[name]["parents"].texts();
    QStringList ancestors = parents;
    for (const QString& parent : parents)
        ancestors += ancestorsIn(table, parent);
    ancestors.removeDuplicates();
    return ancestors;
}

QMap<QString, Target> readTargets() {
    const YamlNode table = YamlFile::table("spack/targets.yaml");
    QMap<QString, Target> targets;
    for (const auto& [name, row] : std::views::zip(table.keys, table.items)) {
        Target& target = targets[name.text];
        target = {.name = name.text,
                  .parents = row["parents"].texts(),
                  .lineage = QStringList{name.text} + ancestorsIn(table, name.text),
                  .vendor = row["vendor"].text,
                  .features = row["features"].text.split(' ', Qt::SkipEmptyParts),
                  .generation = row["generation"].text.toInt(),
                  .part = row["part"].text};
        const YamlNode& compilers = row["compilers"];
        for (const auto& [compiler, versions] : std::views::zip(compilers.keys, compilers.items))
            target.compilers[compiler.text] = versions.text;
    }
    return targets;
}

/// Linux does not say which version of Arm's architecture a CPU has, so those are never detected.
bool describes(const Target& target, const QString& architecture, const QJsonObject& cpu) {
    const QStringList flags = stringsOf(cpu["cpu_flags"]);
    const auto isPresent = [&](const QString& feature) { return flags.contains(feature); };
    const bool isOwn = target.vendor.isEmpty() ? !target.name.startsWith(u"armv")
                                               : target.vendor == cpu["cpu_vendor"].toString();
    return isOwn && target.runs(architecture) && std::ranges::all_of(target.features, isPresent) &&
           target.generation <= cpu["cpu_generation"].toInt();
}

} // namespace

const QMap<QString, Target>& Target::all() {
    static const QMap<QString, Target> targets = readTargets();
    return targets;
}

Target Target::named(const QString& name) {
    return all().value(name, {.name = name, .lineage = {name}});
}

/// A vendor's target counts only if it descends from the best generic target. Otherwise a feature
/// that the firmware has switched off could make a new CPU pass for a very old one.
QString Target::detect(const QString& architecture, const QJsonObject& cpu) {
    QList<Target> fitting = filtered(
        all().values(), [&](const Target& one) { return describes(one, architecture, cpu); });
    std::ranges::stable_sort(fitting, std::greater(), [&](const Target& one) {
        return std::tuple(!one.part.isEmpty() && one.part == cpu["cpu_part"].toString(),
                          one.lineage.size(), one.features.size());
    });
    const Target* generic = findBy(fitting, &Target::vendor, QString());
    if (!generic)
        return architecture;
    return findBy(fitting, [&](const Target& one) { return one.runs(generic->name); }, true)->name;
}

QString Target::family() const {
    return parents.isEmpty() ? name : named(parents.first()).family();
}

bool Target::isSupportedBy(const QString& compiler, const Version& version) const {
    if (parents.isEmpty() || !named(family()).compilers.contains(compiler))
        return true;
    const auto versions = Versions::parse(compilers.value(compiler, "none"));
    return versions && versions->contains(version);
}

} // namespace cairn::spack
