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
    bool legacy = true;              ///< Of Package API v1, or older.
    QHash<QString, QString> folders; ///< Each package's own, from `root`.
    QSet<QString> moduleFolders;     ///< Those that hold other Python files.
    QByteArray stamp;                ///< Changes when a package does.
    std::optional<Problem> problem;  ///< With its repo.yaml.

    /// Packages in a folder with no repo.yaml make a layer too. Mock repositories are left out.
    static QList<PackageRepo> allIn(const Listing& listing, const RecipeSource& source);

    /// A layer of one package that is in no repository.
    static PackageRepo around(const RecipeFile& package);

    RecipeFile fileOf(const QString& package) const;
    Module moduleOf(const QString& package) const;

    /// The name of the package in this file, or nothing.
    QString packageIn(const RecipeFile& file) const;

    /// What an import finds here. Either API's spelling of a package's module will do.
    Module find(const QString& module, const RecipeSource& source) const;
};

} // namespace cairn::spack
