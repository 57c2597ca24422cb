#pragma once

#include <QJsonObject>
#include <QString>

namespace cairn {

/// A file in a repository: a recipe, a patch or a stack file.
struct RecipeFile {
    QString root;     ///< The repository's folder, absolute.
    QString revision; ///< Empty if the file is read from disk, and not from git objects.
    QString path;     ///< From the root.

    static RecipeFile onDisk(const QString& path);

    bool isOnDisk() const { return revision.isEmpty(); }
    QString name() const { return path.sliced(path.lastIndexOf('/') + 1); }

    /// The absolute path, or `ROOT@REVISION:PATH`. This is what a Location names.
    QString id() const;

    /// A file in the same folder, which need not exist.
    RecipeFile sibling(const QString& name) const;

    bool operator==(const RecipeFile& other) const { return id() == other.id(); }
};

/// What a list of recipes shows of each.
struct Recipe {
    RecipeFile file;
    QString name;
    QString version;
    QString flavour; ///< What tells builds of one version apart: the toolchain and the suffix.
    QString description;
    QString homepage;
    QString fileName;    ///< The name that its file should have.
    QString folder;      ///< Where a repository usually keeps it.
    QJsonObject details; ///< The ecosystem's own record, as `cairn dump` prints it.
};

} // namespace cairn
