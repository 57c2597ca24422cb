#include "core/model/releases.h"

#include <QRegularExpression>

namespace cairn {

bool looksLikePrerelease(const QString& version) {
    static const QRegularExpression mark(
        R"((?<![a-z])(alpha|beta|rc|pre|preview|dev|devel|snapshot|nightly)(?![a-z])|\d[ab]\d+$)",
        QRegularExpression::CaseInsensitiveOption);
    return version.contains(mark);
}

} // namespace cairn
