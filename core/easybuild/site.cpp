#include "core/easybuild/site.h"

#include "core/easybuild/version.h"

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

void applySiteSettings(Easyconfig& recipe, const SiteEasyBuild& site) {
    if (site["filter-deps"].isEmpty() && site["hide-deps"].isEmpty())
        return;
    const QStringList filters = site.listOf("filter-deps");
    const QStringList hidden = site.listOf("hide-deps");
    for (Dependency& dependency : recipe.dependencies) {
        dependency.hidden = dependency.hidden || hidden.contains(dependency.name);
        dependency.filtered = std::ranges::any_of(filters, [&](const QString& filter) {
            return filter.section('=', 0, 0) == dependency.name &&
                   isInRange(dependency.version, filter.section('=', 1));
        });
    }
}

QString optarchFor(const QString& compiler, const SiteEasyBuild& site) {
    const QString setting = site["optarch"];
    if (!setting.contains(':'))
        return setting;
    for (const QString& part : setting.split(';')) {
        if (part.section(':', 0, 0) == compiler)
            return part.section(':', 1);
    }
    return {};
}

} // namespace cairn::easybuild
