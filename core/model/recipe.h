#pragma once

#include <QJsonObject>
#include <QString>

#include <optional>

namespace cairn {

/// A file in a repository: a recipe, a patch or a stack file.
struct RecipeFile {
    QString root;     ///< The repository's folder, absolute.
    QString revision; ///< Empty if the file is read from disk, and not from git objects.
    QString path;     ///< From the root.

    static RecipeFile onDisk(const QString& path);

    /// A target that is in no file, such as a spec. Its content is that text, or a draft of it.
    static RecipeFile typed(const QString& text) { return {{}, QStringLiteral("typed"), text}; }

    bool isTyped() const { return root.isEmpty() && !revision.isEmpty(); }
    bool isOnDisk() const { return revision.isEmpty(); }
    QString name() const { return path.sliced(path.lastIndexOf('/') + 1); }

    /// The absolute path, `ROOT@REVISION:PATH`, or typed text in quotes. This is what a Location
    /// names.
    QString id() const;

    /// The typed target that has this id, if one has.
    static std::optional<RecipeFile> typedWithId(const QString& id);

    /// A file in the same folder, which need not exist.
    RecipeFile sibling(const QString& name) const;

    /// What a person knows it by: its name, after its folder's if all such files share the name.
    QString title() const;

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
