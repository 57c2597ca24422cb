#include "core/easybuild/version.h"

#include "core/base/text.h"

#include <QRegularExpression>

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
    return !component.isEmpty() && component.front().isDigit();
}

} // namespace

std::weak_ordering compareVersions(const QString& left, const QString& right) {
    const QStringList lefts = componentsOf(left);
    const QStringList rights = componentsOf(right);
    for (qsizetype i = 0; i < std::max(lefts.size(), rights.size()); ++i) {
        const QString a = lefts.value(i, isNumber(rights.value(i)) ? "0" : "");
        const QString b = rights.value(i, isNumber(a) ? "0" : "");
        if (!isNumber(a) || !isNumber(b)) {
            if (a != b)
                return a.compare(b) <=> 0;
        } else if (naturallyBefore(a, b) != naturallyBefore(b, a)) {
            return naturallyBefore(a, b) ? std::weak_ordering::less : std::weak_ordering::greater;
        }
    }
    return std::weak_ordering::equivalent;
}

qsizetype sharedComponents(const QString& left, const QString& right) {
    const QStringList lefts = componentsOf(left);
    const QStringList rights = componentsOf(right);
    return std::ranges::mismatch(lefts, rights).in1 - lefts.begin();
}

} // namespace cairn::easybuild
