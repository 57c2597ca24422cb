#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

#include <list>

namespace cairn::easybuild {

struct Rewritten {
    QByteArray bytes;
    QStringList manualSteps; ///< One sentence for each change that the user must make by hand.

    /// Returns `manualSteps` as warnings about the file that `bytes` will be written to.
    Problems problemsIn(const RecipeFile& file) const;
};

/// Changes the text of a recipe in steps, and evaluates the text again after each step. A step
/// first changes the literals that its values come from, so that templates and variables carry the
/// change along. It replaces an expression only if the value is still wrong after that.
class Rewriting {
public:
    Rewriting(const RecipeFile& file, EasyconfigLoader& loader);

    /// The recipe after the steps so far. References into earlier states stay valid.
    const Easyconfig& recipe() const { return *m_recipe; }
    Rewritten result() const { return {outline().bytes(), m_manualSteps}; }

    /// Sets the name, the version and the toolchain.
    void setIdentity(const Identity& identity);
    void setSuffix(const QString& suffix);

    /// These two leave alone each dependency that `wanted` does not have.
    void setVersions(const QList<Dependency>& wanted);
    void setDependencies(const QList<Dependency>& wanted);

    /// True if the dependency's version is a template, or is the recipe's own version.
    bool isVersionImplied(const Dependency& dependency) const;

    /// The literal that the dependency's version comes from. Several dependencies may share it.
    const Expression* literalOf(const Dependency& dependency) const;

private:
    const Outline& outline() const { return m_loader->outline(*m_recipe); }
    void apply(const TextEdits& edits);
    void replace(const QString& parameter, const QByteArray& value);

    EasyconfigLoader* m_loader;
    std::list<EasyconfigLoader> m_drafts;
    const Easyconfig* m_recipe;
    QStringList m_manualSteps;
};

/// Finds the same declaration among the dependencies of another state of the recipe.
const Dependency* sameDeclarationIn(const QList<Dependency>& others, const Dependency& dependency);

/// Returns a recipe's text with a new identity, and with `wanted` as its dependencies.
Rewritten rewritten(const Easyconfig& recipe, const Identity& identity,
                    const QList<Dependency>& wanted, EasyconfigLoader& loader);

/// True if the dependency uses the recipe's own version, as in `('UCX', version)`. The two are then
/// treated as one piece of software.
bool sharesItsVersion(const Easyconfig& recipe, const Dependency& dependency,
                      EasyconfigLoader& loader);

} // namespace cairn::easybuild
