#pragma once

#include "core/base/result.h"
#include "core/spack/spec/version.h"

#include <QStringList>

#include <memory>

namespace cairn::spack {

/// `+name`, `~name` or `name=values`. A switch has the value "true" or "false".
struct Setting {
    enum class Kind {
        Variant,
        Flags,    ///< For a compiler: cflags, ldflags and so on.
        Platform, ///< `platform`, `os`, `target`, or all three as `arch`.
        Source,   ///< Where the code comes from, which decides nothing else: `dev_path`, `commit`.
    };

    QString name;
    QStringList values;
    Kind kind = Kind::Variant;
    bool exact = false;      ///< `:=`, these values and no others.
    bool propagates = false; ///< `++` or `==`, also for every dependency that has such a variant.
    Span span;

    bool isSwitch() const;
    QString toText() const;
};

struct Spec;
using SharedSpec = std::shared_ptr<const Spec>;

/// A constraint on one node and on its dependencies. Spans are in the text that was parsed.
struct Spec {
    QString name; ///< Empty if it is about whichever package it is said of.
    QString nameSpace;
    Versions versions;
    QList<Setting> settings;
    QList<Spec> dependencies;

    // How a dependency is reached.
    bool direct = false;  ///< `%`, and not `^`.
    QStringList virtuals; ///< What it has to be the provider of.
    SharedSpec when;      ///< It counts only if its parent is like this.

    Span span; ///< From its sigil to its last attribute, its dependencies left out.
    Span nameSpan;
    Span versionSpan; ///< With the @.

    enum class Dialect {
        Current,
        Legacy, ///< Before Spack 1.0, the +x of `%gcc +x` belonged to the package.
    };

    /// A problem has the code "syntax", and the span at which the text goes wrong.
    static Result<Spec> parse(const QByteArray& text, Dialect dialect = Dialect::Current);

    /// Parses back to the same constraint.
    QString toText() const;

    const Setting* setting(const QString& key) const;

    /// True if it asks for nothing more than a name.
    bool isBare() const { return versions.isAny() && settings.isEmpty() && dependencies.isEmpty(); }

    /// Itself and its dependencies at every depth.
    QList<const Spec*> nodes() const;
};

} // namespace cairn::spack
