#include "core/workspace/queries/recipe_revision.h"

#include "core/repo/diff.h"

#include <QRegularExpression>

namespace cairn {

QString RecipeRevision::title() const {
    if (!file)
        return "/dev/null";
    return revision.isEmpty() ? file->title() : file->title() + '@' + abbreviated(revision);
}

Result<QByteArray> RecipeRevision::read(const Snapshot& snapshot) const {
    if (!file)
        return QByteArray();
    return revision.isEmpty() ? snapshot.catalog().read(*file) : readAt(*file, revision);
}

Result<QByteArray> diffBetween(const RecipeRevision& before, const RecipeRevision& after,
                               const Snapshot& snapshot) {
    return unifiedDiff(before.title(), CAIRN_TRY(before.read(snapshot)), after.title(),
                       CAIRN_TRY(after.read(snapshot)));
}

QString abbreviated(const QString& revision) {
    static const QRegularExpression commit("^([0-9a-f]{8})[0-9a-f]{32}");
    return QString(revision).replace(commit, R"(\1)");
}

} // namespace cairn
