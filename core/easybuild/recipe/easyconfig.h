#pragma once

#include "core/base/result.h"
#include "core/easybuild/recipe/identity.h"
#include "core/easybuild/recipe/templates.h"
#include "core/easybuild/site/site_easybuild.h"
#include "core/model/recipe.h"

namespace cairn::easybuild {

/// A dependency as its recipe declares it, with templates expanded.
struct Dependency {
    QString parameter;   ///< The list that it is in,
    qsizetype index = 0; ///< and its place there.
    QString name;
    QString version;
    QString suffix;
    std::optional<Toolchain> toolchain; ///< If not given, the recipe's hierarchy is searched.
    bool external = false;              ///< `name` is then the name of a module on the host.
    bool hidden = false;                ///< `hiddendependencies` names it too.
    bool alternative = false;           ///< For the second or a later of several builds.
    bool hiddenBySite = false;          ///< It is hidden only because of `hide-deps`.
    bool filtered = false;    ///< The site has the system provide it, or the site's hooks drop it.
    bool addedByHook = false; ///< It is not in the recipe's text.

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

/// An evaluated easyconfig. Even one that failed has whichever values could be saved.
struct Easyconfig {
    RecipeFile file;
    Identity identity;
    QList<Dependency> dependencies; ///< Those for the build first.
    Templates templates;
    QStringList written; ///< The variables that it sets, in order, as it spells them.
    std::optional<Failure> failure;
    QList<Fault> faults;
    bool readsEnvironment = false;

    /// `ofToolchain` gives the dependencies of a toolchain, which also set templates.
    /// `hooked` has the lists of dependencies as the site's hooks leave them, if they change any.
    static Easyconfig from(const RecipeFile& file, const Result<Value>& answer,
                           const HostFacts& host, const QJsonObject& hooked,
                           const std::function<QList<Dependency>(const Toolchain&)>& ofToolchain);

    /// By the parameter's canonical name. None if it is not set.
    const Value& raw(const QString& parameter) const;
    bool sets(const QString& parameter) const { return m_values.contains(parameter); }
    Value value(const QString& parameter) const { return templates.expand(raw(parameter)); }
    QString text(const QString& parameter) const { return templates.expand(raw(parameter).text); }

    QString module() const { return identity.module(raw("hidden").isTruthy()); }

    /// The one that it names, or else the software's own, such as `EB_GCC`.
    QString easyblock() const;
    bool isReadable() const;

private:
    void readIdentity();
    void takeHooked(const QJsonObject& hooked, const QString& architecture);
    void setTemplates(const HostFacts& host, const QList<Dependency>& ofToolchain);
    void expandNames();

    QHash<QString, Value> m_values;
};

/// The host's choice from a value such as `{'arch=x86_64': ..., 'arch=*': ...}`. Any value that
/// is not a dictionary is its own choice.
Value forArchitecture(const Value& value, const QString& architecture);

} // namespace cairn::easybuild
