#pragma once

#include "core/easybuild/recipe/outline.h"
#include "core/easybuild/recipe/recent_easyconfigs.h"
#include "core/reader/reader.h"

#include <map>

namespace cairn::easybuild {

/// The recipe that a dependency stands for.
struct Match {
    Identity identity; ///< If there is no file, this is the first identity that was looked for.
    std::optional<RecipeFile> file;
    QString module;
    bool isInstalled = false; ///< No repository has a recipe, but the host has the module.

    bool isFound() const { return file || isInstalled; }
};

/// Loads the easyconfigs of one Context for the duration of one request. It reads each recipe on
/// demand and only once. References to recipes stay valid until dropLoaded(). Not thread-safe.
class EasyconfigLoader {
public:
    /// With `recent`, a recipe that has not changed since an earlier request is not read again.
    EasyconfigLoader(Reader& reader, Context context, RecentEasyconfigs* recent = nullptr);

    const Context& context() const { return m_context; }

    /// Returns a new loader that has read nothing yet, and in which `file` has the text `bytes`.
    EasyconfigLoader withDraft(const RecipeFile& file, const QByteArray& bytes) const;

    /// Reads several recipes at once, which is faster than reading them one by one.
    QList<const Easyconfig*> load(const QList<RecipeFile>& files);
    const Easyconfig& load(const RecipeFile& file) { return *load(QList{file}).first(); }

    /// An outline costs a second pass over the recipe, so ask for it only to locate or edit text.
    const Outline& outline(const Easyconfig& recipe) { return outline(recipe.file, "outline"); }

    /// Like outline(), but includes the entries of `exts_list` and `crates`, which can cost ten
    /// times as much.
    const Outline& wholeOutline(const Easyconfig& recipe) {
        return outline(recipe.file, "whole outline");
    }

    /// Frees memory during a walk through thousands of recipes. References to recipes and outlines
    /// from this loader must not be used afterwards.
    void dropLoaded();

    /// If any of these files is from a commit that a stack names, that commit is searched from now
    /// on for recipes that the repositories lack, as with `eb --from-commit`. load() does this too.
    void searchCommitsOf(const QList<RecipeFile>& files);

    /// The first repository wins. Recipes in an `__archive__` folder are passed over.
    std::optional<RecipeFile> find(const QString& fileName) const;
    std::optional<RecipeFile> find(const Identity& identity) const;

    /// Every readable recipe of this software that find() can reach, newest first.
    QList<const Easyconfig*> recipesOf(const QString& software);

    /// Returns the toolchain and then its subtoolchains, in the order in which they are searched.
    const QList<Toolchain>& hierarchy(const Toolchain& toolchain);

    /// Returns the dependencies that the toolchain's module loads.
    QList<Dependency> dependenciesOf(const Toolchain& toolchain);

    Match match(const Toolchain& toolchain) const;
    Match matchAllowingInstalled(const Toolchain& toolchain) const;

    /// Finds the recipe for a dependency. If no repository has a recipe, a module that is installed
    /// on the host can satisfy the dependency.
    Match match(const Easyconfig& recipe, const Dependency& dependency);

private:
    bool recall(const RecipeFile& file);
    void take(const RecipeFile& file, const QByteArray& contentId, const Result<Value>& answer);
    const Outline& outline(const RecipeFile& file, const QString& task);
    std::optional<RecipeFile> findAt(const Revision& revision, const QString& fileName) const;
    Match search(const Easyconfig& recipe, const Dependency& dependency);
    Match matchUnder(const Toolchain& toolchain, const Easyconfig& recipe,
                     const Dependency& dependency) const;
    bool isInstalled(const Match& match) const;
    bool canDoWithoutRecipe(const Match& match) const;
    const Easyconfig* recipeOf(const Toolchain& toolchain);
    QList<Toolchain> toolchainsNear(const Easyconfig& recipe);
    QList<Toolchain> directlyBelow(const Toolchain& toolchain);
    QList<Toolchain> inferredBelow(const Easyconfig& recipe);

    Reader& m_reader;
    Context m_context;
    RecentEasyconfigs* m_recent;
    Task m_evaluate;
    QList<Revision> m_commits;
    std::map<QString, Easyconfig> m_recipes;
    std::map<QString, Outline> m_outlines;
    std::map<QString, QList<Toolchain>> m_hierarchies;
    QHash<QString, QList<Dependency>> m_toolchainDependencies;
    QHash<QStringList, Match> m_matches;
};

/// An archived recipe can be opened, but is never found as a dependency.
bool isArchived(const RecipeFile& file);

/// The toolchain that a toolchain's own easyconfig provides.
Toolchain providedBy(const Identity& identity);

} // namespace cairn::easybuild
