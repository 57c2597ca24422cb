#include "core/spack/package/unsaved_packages.h"

#include <QDir>
#include <QFileInfo>

namespace cairn::spack {
namespace {

std::optional<PackageRepo> repoAbove(const RecipeFile& package, const RecipeSource& source) {
    for (const char* way : {"/../../..", "/../.."}) {
        const QString folder = QDir::cleanPath(package.id() + way);
        if (source.contains({folder, {}, "repo.yaml"}))
            return PackageRepo::firstIn(folder, source);
    }
    return std::nullopt;
}

} // namespace

QList<PackageRepo> withUnsavedPackages(QList<PackageRepo> repos, const RecipeSource& source) {
    for (const RecipeFile& file : source.drafts()) {
        if (file.name() != u"package.py" || !file.isOnDisk() || QFileInfo::exists(file.id()))
            continue;
        const auto above = repoAbove(file, source);
        if (!above)
            continue;
        auto repo = std::ranges::find(repos, above->root, &PackageRepo::root);
        if (repo == repos.end())
            repo = repos.insert(repos.begin(), *above);
        const QString folder = QFileInfo(file.id()).path().sliced(repo->root.id().size());
        const QString name = repo->legacy ? folder.section('/', -1)
                                          : PackageRepo::around(file).folders.constBegin().key();
        repo->folders.insert(name, folder);
        repo->stamp += source.contentId(file).value_or("");
    }
    return repos;
}

} // namespace cairn::spack
