#pragma once

#include <QStringList>

#include <optional>

namespace cairn {

/// A file in a repository: a recipe, a patch or a stack file.
struct RecipeFile {
    QString root;        ///< The repository's folder, absolute.
    QString revision;    ///< Empty if the file is read from disk, and not from git objects.
    QString path;        ///< From the root.
    bool isSpec = false; ///< It is no file at all, and `path` is what the user has typed.

    static RecipeFile onDisk(const QString& path);

    /// A target that is in no file, such as a spec. Its content is that text, or a draft of it.
    static RecipeFile typed(const QString& text) { return {{}, {}, text, true}; }

    bool isOnDisk() const { return !isSpec && revision.isEmpty(); }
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
    QString fileName; ///< The name that its file should have.
    QString folder;   ///< Where a repository usually keeps it.

    QString module;     ///< In a flat tree. Empty if that depends on choices.
    QString toolchain;  ///< Empty in an ecosystem that has none.
    QString category;   ///< Such as "bio".
    QString extensions; ///< "numpy 1.26.4", one on each line.

    /// One recipe may depend on another if it needs a name that the other provides.
    QStringList needs;
    QStringList provides;

    QStringList programs; ///< Regular expressions for the names of its programs, if it gives any.

    /// False if the recipe may have read a file or the clock. Then this summary is not kept.
    bool isLasting = true;

    bool isReadable() const { return !fileName.isEmpty(); }

    /// Of two recipes with one key, the one in the earlier repository shadows the other.
    QString key() const { return name + '/' + file.name(); }
};

} // namespace cairn
