#pragma once

#include "core/model/ecosystem.h"

namespace cairn {

/// What a proposal does to the version of one piece of software.
struct VersionChange {
    enum class Recipe {
        Existing, ///< A repository has the recipe already.
        Derived,  ///< The proposal writes the recipe, so nobody has built it yet.
        LeftOut,  ///< The entry stays as it is.
    };

    QString software;
    QString from;
    QString to;
    Recipe recipe = Recipe::Existing;
    QString key;          ///< What names it in VersionChoices. Empty if there is nothing to choose.
    QStringList choices;  ///< The versions that the repositories have, newest first.
    bool isEntry = false; ///< It is a target or an entry of the stack, and can be left out.

    bool operator==(const VersionChange&) const = default;
};

/// Versions by the name of their software. `NAME/VERSION` names just one of several versions that
/// are in use now.
using VersionChoices = QMap<QString, QString>;

/// A change to any number of files. None of the files has been written yet.
struct Proposal {
    QString title;
    QList<Draft> drafts;
    QList<RecipeFile> targets; ///< The graph of these targets shows the result.
    Problems problems;         ///< These problems are left to fix by hand.
    QList<VersionChange> versions;

    /// If the proposal has the file already, only its text is replaced.
    void add(const Draft& draft) {
        const auto earlier = std::ranges::find(drafts, draft.file, &Draft::file);
        if (earlier == drafts.end())
            drafts.append(draft);
        else
            earlier->bytes = draft.bytes;
    }
};

/// The folder that new recipes are written to.
struct RecipeDestination {
    QString folder;
    bool sorted = true; ///< Each recipe goes into its conventional subfolder.

    RecipeFile place(const QString& subfolder, const QString& name) const {
        return {folder, {}, sorted ? subfolder + '/' + name : name};
    }
};

struct ToolchainChange {
    QList<RecipeFile> targets; ///< Recipes, or a stack.
    QString toolchain;
    std::optional<RecipeFile> stack; ///< This stack's entries are updated for the moved recipes.
    VersionChoices versions;         ///< These replace the versions that Cairn would choose.
    QStringList leftOut;             ///< Entries that do not move, named as in VersionChoices.
};

} // namespace cairn
