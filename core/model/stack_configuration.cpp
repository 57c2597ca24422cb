#include "core/model/stack_configuration.h"

#include "core/base/text.h"
#include "core/model/ecosystem.h"

#include <QCryptographicHash>

namespace cairn {

QString keptCopyOf(const IncludeFetch& include) {
    const QString folder = dataFolder() + "/includes/";
    if (!include.isRepository())
        return folder + include.sha256 + ".yaml";
    const QString identity = withoutSecret(include.url) + '\n' + include.revision;
    const QByteArray digest =
        QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256);
    constexpr qsizetype digits = 16;
    return folder + QString::fromLatin1(digest.toHex().left(digits));
}

StackConfiguration StackFormat::configuration(const RecipeFile& /*target*/,
                                              const Context& /*context*/) const {
    return {};
}

} // namespace cairn
