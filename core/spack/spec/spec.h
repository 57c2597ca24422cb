// core/spack/spec: Spack's spec syntax, its version order and its platforms. This folder parses and
// prints specs, and knows nothing of packages or repositories. A spec is a constraint, not a
// concrete build. Every span counts bytes in the text that was parsed, so an edit can change one
// part and keep the rest as the user wrote it. Text that does not parse gives a Problem.
#pragma once

#include "core/base/result.h"
#include "core/spack/spec/uses.h"
#include "core/spack/spec/version.h"

#include <QStringList>

#include <memory>

namespace cairn::spack {

/// `+name`, `~name` or `name=values`. A switch has the value "true" or "false".
struct Setting {
    enum class Kind {
        Variant,
        Flags,    ///< Compiler flags: cflags, ldflags and so on.
        Platform, ///< `platform`, `os`, `target`, or all three as `arch`.
        Source,   ///< Settings such as `dev_path` and `commit`, which decide nothing else.
    };

    QString name;
    QStringList values;
    Kind kind = Kind::Variant;
    bool exact = false;      ///< `:=` allows these values and no others.
    bool propagates = false; ///< `++` and `==` also set the variant in dependencies that have it.
    Span span;

    static Kind kindOf(const QString& name);

    bool isSwitch() const;
    QString toText() const;
};

struct Spec;
using SharedSpec = std::shared_ptr<const Spec>;

/// A constraint on one node and on its dependencies. Spans are in the text that was parsed.
struct Spec {
    QString name; ///< The name is empty in an anonymous spec, such as `+mpi`.
    QString nameSpace;
    Versions versions;
    QList<Setting> settings;
    QList<Spec> dependencies;
    QString hash; ///< This is the start of a hash, from `/abc`.

    // These fields describe the edge from the parent, if this spec is a dependency.
    bool direct = false;     ///< True for `%`, false for `^`.
    QStringList virtuals;    ///< The virtuals that the dependency must provide.
    Uses uses;               ///< The `deptypes` that the edge must have.
    SharedSpec when;         ///< The dependency applies only if its parent satisfies this spec.
    bool propagates = false; ///< With `%%`, all that the parent links or runs prefers it too.

    Span span; ///< The span runs from the ^ or % to the last attribute, without dependencies.
    Span nameSpan;
    Span versionSpan; ///< The span includes the @.
    Span hashSpan;    ///< The span includes the /.

    enum class Dialect {
        Current,
        Legacy, ///< Before Spack 1.0, the +x of `%gcc +x` belonged to the package.
    };

    /// Fails with the code "syntax" and the span at which the text goes wrong.
    static Result<Spec> parse(const QByteArray& text, Dialect dialect = Dialect::Current);

    /// Returns text that parses back to the same constraint.
    QString toText() const;

    /// The last edge on the way to a dependency must have all its `deptypes`. But as in Spack, one
    /// of the two is enough for `^[deptypes=link,run]`.
    bool allowsEdge(Uses edge) const {
        return takesEitherUse() ? bool(edge & uses) : (edge & uses) == uses;
    }
    bool takesEitherUse() const { return !direct && uses == (Use::Link | Use::Run); }

    const Setting* setting(const QString& key) const;

    /// True if the spec constrains nothing but the name.
    bool isBare() const {
        return versions.isAny() && settings.isEmpty() && dependencies.isEmpty() && hash.isEmpty();
    }

    /// Returns this spec and its dependencies at every depth.
    QList<const Spec*> nodes() const;
};

} // namespace cairn::spack
