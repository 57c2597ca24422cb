#include "core/easybuild/recipe/site_rules.h"

#include "core/base/lists.h"
#include "core/easybuild/recipe/version.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

/// One version, or `LOW:HIGH` with either left out. A bracket that faces away excludes its end.
bool isInRange(const QString& version, const QString& range) {
    const QString bare = QString(range).remove('[').remove(']');
    const QString low = bare.section(':', 0, 0);
    const QString high = bare.section(':', -1);
    const auto fromLow = compareVersions(version, low);
    const auto fromHigh = compareVersions(version, high);
    return (low.isEmpty() || (range.startsWith(']') ? fromLow > 0 : fromLow >= 0)) &&
           (high.isEmpty() || (range.endsWith('[') ? fromHigh < 0 : fromHigh <= 0));
}

} // namespace

bool isFilteredBy(const QStringList& filters, const Dependency& dependency) {
    // Of two filters for one name, eb keeps the last.
    for (const QString& filter : filters | std::views::reverse) {
        if (filter.section('=', 0, 0) == dependency.name)
            return isInRange(dependency.version, filter.section('=', 1));
    }
    return false;
}

void applySiteSettings(Easyconfig& recipe, const SiteEasyBuild& site) {
    if (site["filter-deps"].isEmpty() && site["hide-deps"].isEmpty())
        return;
    const QStringList filters = site.listOf("filter-deps");
    const QStringList hidden = site.listOf("hide-deps");
    for (Dependency& dependency : recipe.dependencies) {
        dependency.hiddenBySite = !dependency.hidden && hidden.contains(dependency.name);
        dependency.hidden = dependency.hidden || dependency.hiddenBySite;
        dependency.filtered = dependency.filtered || isFilteredBy(filters, dependency);
    }
}

std::optional<QString> optarchFor(const QStringList& compilers, const SiteEasyBuild& site) {
    const QString setting = site["optarch"];
    if (!setting.contains(':'))
        return site.all().contains("optarch") ? std::optional(setting) : std::nullopt;
    for (const QString& compiler : compilers) {
        for (const QString& part : setting.split(';')) {
            if (part.section(':', 0, 0).trimmed() == compiler)
                return part.section(':', 1).trimmed();
        }
    }
    return std::nullopt;
}

QMap<QString, QString> metadataOf(const QString& module, const SiteEasyBuild& site) {
    QMap<QString, QString> metadata = site.externalModules.value(module.section('/', 0, 0));
    metadata.insert(site.externalModules.value(module));
    return metadata;
}

void applyHooks(QList<Dependency>& declared, const QList<Dependency>& hooked) {
    const auto contentOf = [](const Dependency& d) {
        return std::tuple(d.isForBuild(), d.name, d.version, d.suffix, d.toolchain, d.external);
    };
    for (Dependency& dependency : declared) {
        const Dependency* kept = findBy(hooked, contentOf, contentOf(dependency));
        dependency.filtered = !kept;
        dependency.hidden = kept && kept->hidden;
    }
    for (Dependency dependency : hooked) {
        dependency.addedByHook = true;
        if (!findBy(declared, contentOf, contentOf(dependency)))
            declared.append(dependency);
    }
}

} // namespace cairn::easybuild
