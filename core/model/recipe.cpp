#include "core/model/recipe.h"

#include "core/base/files.h"

#include <QDir>
#include <QStringBuilder>

namespace cairn {

RecipeFile RecipeFile::onDisk(const QString& path) {
    const QFileInfo file(absolutePath(path));
    return {file.path(), {}, file.fileName()};
}

std::optional<RecipeFile> RecipeFile::typedWithId(const QString& id) {
    return id.startsWith('\'') ? std::optional(typed(id.mid(1, id.size() - 2))) : std::nullopt;
}

QString RecipeFile::title() const {
    if (isSpec)
        return path;
    const bool sharesName = name() == u"package.py" || name() == u"spack.yaml";
    return sharesName ? id().section(':', -1).section('/', -2) : name();
}

QString RecipeFile::id() const {
    if (isSpec)
        return '\'' + path + '\'';
    if (!isOnDisk())
        return root % u'@' % revision % u':' % path;
    return root % (root.endsWith('/') ? QStringView() : u"/") % path;
}

RecipeFile RecipeFile::sibling(const QString& name) const {
    return {root, revision, QDir::cleanPath(path.left(path.lastIndexOf('/') + 1) + name), isSpec};
}

} // namespace cairn
