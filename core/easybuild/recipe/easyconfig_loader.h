#pragma once

#include "core/easybuild/recipe/outline.h"
#include "core/reader/reader.h"

#include <map>

namespace cairn::easybuild {

/// The recipe that a dependency stands for.
struct Match {
    Identity identity; ///< If there is no file, the one that was looked for first.
    std::optional<RecipeFile> file;
    QString module;
    bool isInstalled = false; ///< It has no recipe, and the host has its module.

    bool isFound() const { return file || isInstalled; }
};

/// The easyconfigs of one Context, for the length of one question. It reads only the recipes that
/// it is asked about, each once, and references to them stay valid. Not thread-safe.
class EasyconfigLoader {
public:
    EasyconfigLoader(Reader& reader, Context context);

    const Context& context() const { return m_context; }

    /// Another, which has read nothing yet, and in which one file has this text.
    EasyconfigLoader withDraft(const RecipeFile& file, const QByteArray& bytes) const;

    /// Takes over what another of the same Context has read.
    void absorb(EasyconfigLoader other);

    /// Reads several at once, which is faster than one by one.
    QList<const Easyconfig*> load(const QList<RecipeFile>& files);
    const Easyconfig& load(const RecipeFile& file) { return *load(QList{file}).first(); }

    /// Costs a second pass over the recipe, so it is for recipes that have something to show.
    const Outline& outline(const Easyconfig& recipe) { return outline(recipe.file, "outline"); }

    /// The same with the entries of `exts_list` and `crates`, which can cost ten times as much.
    const Outline& wholeOutline(const Easyconfig& recipe) {
        return outline(recipe.file, "whole outline");
    }

    /// For a walk through thousands of recipes. References into the library end here.
    void dropLoaded();

    /// If one of these files is from a commit that a stack names, whatever the repositories lack is
    /// looked for in that commit from now on, as with `eb --from-commit`. load() does this too.
    void searchCommitsOf(const QList<RecipeFile>& files);

    /// The first repository wins. Recipes in an `__archive__` folder are passed over.
    std::optional<RecipeFile> find(const QString& fileName) const;
    std::optional<RecipeFile> find(const Identity& identity) const;

    /// Every readable recipe of this software that find() can reach, newest first.
    QList<const Easyconfig*> recipesOf(const QString& software);

    /// The toolchain itself, and then those below it, in the order in which they are searched.
    const QList<Toolchain>& hierarchy(const Toolchain& toolchain);

    /// What its module loads.
    QList<Dependency> dependenciesOf(const Toolchain& toolchain);

    Match match(const Toolchain& toolchain) const;
    Match matchAllowingInstalled(const Toolchain& toolchain) const;

    /// A module that the host has stands in for a recipe that no repository has.
    Match match(const Easyconfig& recipe, const Dependency& dependency);

private:
    const Outline& outline(const RecipeFile& file, const QString& task);
    std::optional<RecipeFile> findAt(const Revision& revision, const QString& fileName) const;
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
    Task m_evaluate;
    QList<Revision> m_commits;
    std::map<QString, Easyconfig> m_recipes;
    std::map<QString, Outline> m_outlines;
    std::map<QString, QList<Toolchain>> m_hierarchies;
    QHash<QString, QList<Dependency>> m_toolchainDependencies;
};

/// It can be opened, and is never found as a dependency.
bool isArchived(const RecipeFile& file);

/// The toolchain that a toolchain's own easyconfig provides.
Toolchain providedBy(const Identity& identity);

} // namespace cairn::easybuild
