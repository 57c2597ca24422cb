#pragma once

#include "core/model/recipe.h"
#include "core/spack/spec/spec.h"

#include <QFlags>

#include <functional>

namespace cairn::spack {

/// Holds if the package satisfies every one of the specs.
using Condition = QList<SharedSpec>;

/// " when +mpi @2:", or nothing.
QString whenText(const Condition& condition);

struct Directive {
    Location location; ///< A line, with no span. Line 0 for what Cairn itself supplies.
    Condition when;
};

struct Release {
    Location location;
    Version version;
    bool preferred = false;
    bool deprecated = false;
};

struct Variant : Directive {
    struct Value {
        QString text;
        Condition when;
        int set = 0; ///< Values of different sets exclude each other.
    };

    QString name;
    QString description;
    QStringList defaults;
    QList<Value> values;
    enum class Range { Listed, Integers, Anything } range = Range::Listed;
    bool multi = false;
    bool sticky = false;

    bool isSwitch() const;
    bool allows(const QString& value) const;

    /// As `Value::set`, where "none" is a set of its own.
    int setOf(const QString& value) const;
};

enum class Use { Build = 1, Link = 2, Run = 4 };
Q_DECLARE_FLAGS(Uses, Use)
Q_DECLARE_OPERATORS_FOR_FLAGS(Uses)

struct Patch : Directive {
    QString file;
    QString sha256;
};

struct Dependency : Directive {
    SharedSpec spec;
    Uses uses;             ///< None if only tests need it.
    bool optional = false; ///< Cairn supplies it, where there is such a package.
    QList<Patch> patches;  ///< For the dependency, with conditions on that.
};

struct Conflict : Directive {
    SharedSpec spec;
    QString message;
};

struct Requirement : Directive {
    enum class Policy { OneOf, AnyOf, Preferably };

    QList<SharedSpec> specs; ///< The earlier, the better.
    QString message;
    Policy policy = Policy::OneOf;
    bool ofSite = false; ///< It holds for externals too.
};

/// Virtuals that are provided together.
struct Provision : Directive {
    QList<SharedSpec> virtuals;
};

/// What a package's class and its bases declare.
struct Package {
    QString name;
    RecipeFile file;
    QByteArray contentId;
    bool legacy = false;
    QList<RecipeFile> lineage; ///< Its own file, and those of the packages that it inherits from.
    QString description;
    QString homepage;
    QStringList tags;
    bool hasCode = true;

    QList<Release> releases; ///< The one that Spack would pick first.
    QList<Variant> variants; ///< Of two definitions that both hold, the later one counts.
    QList<Dependency> dependencies;
    QList<Conflict> conflicts;
    QList<Requirement> requirements;
    QList<Provision> provisions;
    QList<Patch> patches;
    Problems problems; ///< One for each directive that could not be understood.

    /// The last definition, or null.
    const Variant* variant(const QString& key) const;
    QStringList variantNames() const;
    QStringList virtuals() const;
    bool hasRelease(const Versions& versions) const;

    enum class Part { Versions, Needs, Everything };

    /// Takes the directives from a worker's answer. `fileOf` names the file of a module, or
    /// gives nothing for one of Cairn's own.
    void read(const QJsonObject& answer, Part part,
              const std::function<QString(const QString&)>& fileOf);
};

/// Preferred first, then releases, pre-releases and branches, each newest first.
bool isPickedBefore(const Release& a, const Release& b);

} // namespace cairn::spack
