#pragma once

#include "core/model/recipe_source.h"
#include "core/reader/package_reader.h"

#include <QHash>
#include <QSet>

namespace cairn::spack {

/// One of Spack's package repositories: a repo.yaml and the packages below it. A git repository
/// may hold several.
struct PackageRepo {
    QString nameSpace;
    RecipeFile root; ///< Its path is empty, or ends in a slash.
    QString subfolder = "packages";
    bool legacy = true;              ///< The repository uses Package API v1 or older.
    QHash<QString, QString> folders; ///< The folder of each package, relative to `root`.
    QSet<QString> moduleFolders;     ///< The folders that hold other Python files.
    QByteArray stamp;                ///< The stamp changes when any package changes.
    std::optional<Problem> problem;  ///< The problem with reading repo.yaml, if any.

    /// Finds the package repositories in a listing. Packages in a listing with no repo.yaml also
    /// form a repository. Mock repositories are left out.
    static QList<PackageRepo> allIn(const Listing& listing, const RecipeSource& source);

    /// The first one that a folder on disk has a repo.yaml for, even if it has no package yet.
    static std::optional<PackageRepo> firstIn(const QString& folder, const RecipeSource& source);

    /// Makes a repository for a single package.py that belongs to no repository.
    static PackageRepo around(const RecipeFile& package);

    /// The folder that Spack expects a package in, from the top of the git repository.
    QString folderFor(const QString& package) const;

    RecipeFile fileOf(const QString& package) const;
    Module moduleOf(const QString& package) const;

    /// Returns the name of the package in this file, or an empty string.
    QString packageIn(const RecipeFile& file) const;

    /// Resolves a Python import in this repository. A package's module may be spelled as in Package
    /// API v1 or v2.
    Module find(const QString& module, const RecipeSource& source) const;
};

} // namespace cairn::spack
