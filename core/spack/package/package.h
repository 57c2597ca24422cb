// core/spack/package: finds Spack's package repositories, and turns each package.py into a Package.
// The Python runs only in the sandboxed reader, which returns the directives as rows. A Package
// holds what the class and its bases declare, without the site's configuration. Directives keep
// their locations and their conditions, which are evaluated later. A directive that is not
// understood is recorded as a problem, and the rest of the package still loads.
#pragma once

#include "core/model/recipe.h"
#include "core/spack/spec/spec.h"

#include <QFlags>

#include <functional>

namespace cairn::spack {

/// A condition holds if the package satisfies all of its specs.
using Condition = QList<SharedSpec>;

/// Returns text such as " when +mpi @2:", or an empty string for an empty condition.
QString whenText(const Condition& condition);

struct Directive {
    /// The directive's line, with no span. The line is 0 if Cairn itself supplies the directive.
    Location location;
    Condition when;
};

struct Release {
    Location location;
    Version version;
    bool preferred = false;
    bool deprecated = false;
    QString sourceId; ///< The checksum, commit or revision that Spack hashes. It may be empty.
    QString commit;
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

    /// Returns the `Value::set` of a value. The value "none" is in a set of its own.
    int setOf(const QString& value) const;
};

struct Patch : Directive {
    QString file;
    QString sha256;
    int level = 1;
};

struct Dependency : Directive {
    SharedSpec spec;
    Uses uses;             ///< No flag is set for a test-only dependency.
    bool optional = false; ///< Cairn added this dependency. It applies only if the package exists.
    QList<Patch> patches;  ///< These patches, and their conditions, apply to the dependency.
    bool extends = false;  ///< The package is an extension of the dependency.
};

struct Conflict : Directive {
    SharedSpec spec;
    QString message;
};

struct Requirement : Directive {
    enum class Policy { OneOf, AnyOf, Preferably };

    QList<SharedSpec> specs; ///< Earlier specs are preferred.
    QString message;
    Policy policy = Policy::OneOf;
    /// The site's configuration states this requirement, so it applies to externals too.
    bool fromSiteConfig = false;
};

/// One `provides` directive. Its virtuals are provided together.
struct ProvidesDirective : Directive {
    QList<SharedSpec> virtuals;
};

/// What a package's class and its bases declare.
struct Package {
    QString name;
    RecipeFile file;
    QByteArray contentId;
    bool legacy = false;
    /// The package's file, and the files of the packages that it inherits from.
    QList<RecipeFile> inheritedFiles;
    QString description;
    QString homepage;
    QStringList tags;
    QStringList executables; ///< Regular expressions for the programs that it installs.
    bool hasCode = true;
    bool isLasting = true; ///< False if the package has looked at a file.

    QList<Release> releases; ///< The releases are sorted by isPickedBefore().
    /// If two definitions of a variant both apply, the later definition wins.
    QList<Variant> variants;
    QList<Dependency> dependencies;
    QList<Conflict> conflicts;
    QList<Requirement> requirements;
    QList<ProvidesDirective> provisions;
    QList<Patch> patches;
    Problems problems; ///< There is a problem for each directive that was not understood.

    /// Returns the last definition of the variant, or null if there is no such variant.
    const Variant* variant(const QString& key) const;
    QStringList variantNames() const;
    QStringList virtuals() const;
    bool hasRelease(const Versions& versions) const;

    enum class Part { Versions, Needs, Everything };

    /// Reads the directives from a reader worker's answer. `fileOf` returns the file of a Python
    /// module, or an empty string for Cairn's own modules.
    void read(const QJsonObject& answer, Part part,
              const std::function<QString(const QString&)>& fileOf);
};

/// Orders versions as Spack picks them: preferred versions, then releases, pre-releases and
/// branches, each newest first. Deprecated versions come last.
bool isPickedBefore(const Release& a, const Release& b);

} // namespace cairn::spack
