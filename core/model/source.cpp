#include "core/model/source.h"

#include "core/base/lists.h"

#include <QRegularExpression>

namespace cairn {
namespace {

bool isCommitId(const QString& revision) {
    static const QRegularExpression form(R"(^[0-9a-f]{40}\z)");
    return revision.contains(form);
}

} // namespace

QStringList Source::identities() const {
    for (const QList<Checksum>& alternatives : checksums) {
        const auto isSha256 = [](const Checksum& one) { return one.type == u"sha256"; };
        if (std::ranges::all_of(alternatives, isSha256))
            return mapped(alternatives, [](const Checksum& one) { return one.value.toLower(); });
    }
    return checksums.isEmpty() && isCommitId(git.revision) ? QStringList{git.revision}
                                                           : QStringList();
}

void Source::pin(const QString& identity) {
    if (!git.url.isEmpty() && isCommitId(identity))
        git.revision = identity;
    else
        checksums.prepend({{"sha256", identity}});
}

} // namespace cairn
