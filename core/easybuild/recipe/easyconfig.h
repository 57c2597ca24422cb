// core/easybuild/recipe: reads easyconfigs. An Easyconfig holds the values that a recipe evaluates
// to, an Outline says where the text sets them, and an EasyconfigLoader finds and loads both.
// Recipes run only in the sandboxed Reader. A recipe that fails still gives an Easyconfig, which
// records the failure. Nothing here writes a recipe: the Editor returns TextEdits for the caller to
// apply.
#pragma once

#include "core/base/result.h"
#include "core/easybuild/recipe/identity.h"
#include "core/easybuild/recipe/templates.h"
#include "core/easybuild/site/site_easybuild.h"
#include "core/model/recipe.h"

namespace cairn::easybuild {

/// A dependency as its recipe declares it, with templates expanded.
struct Dependency {
    QString parameter;   ///< The parameter that lists the dependency.
    qsizetype index = 0; ///< The position in that list.
    QString name;
    QString version;
    QString suffix;
    std::optional<Toolchain> toolchain; ///< If not given, the recipe's hierarchy is searched.
    bool external = false;              ///< `name` is then the name of a module on the host.
    bool hidden = false;                ///< `hiddendependencies` names it too.
    bool alternative = false;  ///< It is for the second or a later build of an iterated build.
    bool hiddenBySite = false; ///< It is hidden only because of `hide-deps`.
    bool filtered = false;     ///< The site has the system provide it, or the site's hooks drop it.
    bool addedByHook = false;  ///< It is not in the recipe's text.

    bool isForBuild() const {
        return parameter == u"builddependencies" || parameter == u"multi_deps";
    }
};

/// A parameter, or one item of it, whose value has the wrong shape.
struct Fault {
    QString message;
    QString parameter;
    qsizetype index = -1;
};

/// Why a recipe did not run to its end. The problem's location has a line, and no span yet.
struct Failure {
    Problem problem;
    QString undefinedName;
};

/// An evaluated easyconfig. If evaluation failed, it still has the values that could be recovered.
struct Easyconfig {
    RecipeFile file;
    Identity identity;
    QList<Dependency> dependencies; ///< Build dependencies come first.
    Templates templates;
    QStringList written; ///< The variables that the recipe sets, in order and as spelt there.
    std::optional<Failure> failure;
    QList<Fault> faults;
    bool readsEnvironment = false;
    bool asksCommand = false; ///< Some values hold a mark in the place of a command's output.
    bool isPure = true;       ///< Its values follow from its text alone.

    /// `ofToolchain` gives the dependencies of a toolchain, which also set templates. `hooked` has
    /// the dependency lists after the site's hooks have run, if the hooks change any list.
    static Easyconfig from(const RecipeFile& file, const Result<Value>& answer,
                           const HostFacts& host, const QJsonObject& hooked,
                           const std::function<QList<Dependency>(const Toolchain&)>& ofToolchain);

    /// Returns a parameter by its canonical name, with templates unexpanded, or None if it is
    /// unset.
    const Value& raw(const QString& parameter) const;
    bool sets(const QString& parameter) const { return m_parameters.contains(parameter); }
    Value value(const QString& parameter) const { return templates.expand(raw(parameter)); }
    QString text(const QString& parameter) const { return templates.expand(raw(parameter).text); }

    QString module() const { return identity.module(raw("hidden").isTruthy()); }

    /// Returns the easyblock that the recipe names, or else the software-specific easyblock, such
    /// as `EB_GCC`.
    QString easyblock() const;
    bool isReadable() const;

private:
    void readIdentity();
    void takeHooked(const QJsonObject& hooked, const QString& architecture);
    void setTemplates(const HostFacts& host, const QList<Dependency>& ofToolchain);
    void expandNames();

    // A recipe has few parameters, and a hash table would take most of its memory.
    QStringList m_parameters;
    QList<Value> m_values; ///< One for each of m_parameters.
};

/// Picks the entry for this architecture from a value such as
/// `{'arch=x86_64': ..., 'arch=*': ...}`. A value that is not a dictionary is returned unchanged.
Value forArchitecture(const Value& value, const QString& architecture);

} // namespace cairn::easybuild
