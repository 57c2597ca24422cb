#include "core/easybuild/recipe/version.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace cairn::easybuild {
namespace {

QStringList componentsOf(const QString& version) {
    static const QRegularExpression component("[0-9]+|[a-z]+|[^0-9a-z.]+");
    QStringList components;
    for (const QRegularExpressionMatch& match : component.globalMatch(version))
        components.append(match.captured());
    return components;
}

bool isNumber(const QString& component) {
    return component.front() >= u'0' && component.front() <= u'9';
}

/// In eb, 1 = 1.0, 1 < 1-a and 1-a < 1.0, which is not a consistent order. Here 1.0 counts as 1.
QStringList significantComponentsOf(const QString& version) {
    QStringList components = componentsOf(version);
    while (!components.isEmpty() && components.last().count(u'0') == components.last().size())
        components.removeLast();
    return components;
}

std::weak_ordering compareComponents(const QString& a, const QString& b) {
    if (!isNumber(a) || !isNumber(b))
        return a.compare(b) <=> 0;
    return naturallyBefore(b, a) <=> naturallyBefore(a, b);
}

} // namespace

std::weak_ordering compareVersions(const QString& left, const QString& right) {
    const QStringList lefts = significantComponentsOf(left);
    const QStringList rights = significantComponentsOf(right);
    return std::lexicographical_compare_three_way(lefts.begin(), lefts.end(), rights.begin(),
                                                  rights.end(), compareComponents);
}

qsizetype sharedComponents(const QString& left, const QString& right) {
    const QStringList lefts = componentsOf(left);
    const QStringList rights = componentsOf(right);
    return std::ranges::mismatch(lefts, rights).in1 - lefts.begin();
}

} // namespace cairn::easybuild
