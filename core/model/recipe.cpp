#include "core/model/recipe.h"

#include "core/base/files.h"

#include <QDir>

namespace cairn {

RecipeFile RecipeFile::onDisk(const QString& path) {
    const QFileInfo file(absolutePath(path));
    return {file.path(), {}, file.fileName()};
}

QString RecipeFile::id() const {
    if (!isOnDisk())
        return root + '@' + revision + ':' + path;
    return root.endsWith('/') ? root + path : root + '/' + path;
}

RecipeFile RecipeFile::sibling(const QString& name) const {
    return {root, revision, QDir::cleanPath(path.left(path.lastIndexOf('/') + 1) + name)};
}

} // namespace cairn
