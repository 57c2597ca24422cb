#pragma once

#include "core/model/ecosystem.h"

namespace cairn {

/// A change to any number of files. None of the files has been written yet.
struct Proposal {
    QString title;
    QList<Draft> drafts;
    QList<RecipeFile> targets; ///< The graph of these targets shows the result.
    Problems problems;         ///< These problems are left to fix by hand.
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
};

} // namespace cairn
