#pragma once

#include "core/base/result.h"
#include "core/reader/value.h"

#include <QSet>

#include <optional>

namespace cairn::easybuild {

struct Toolchain {
    QString name = "system";
    QString version = "system";

    /// `NAME/VERSION`, or `system` in any case.
    static Result<Toolchain> parse(const QString& text);

    /// A dictionary of name and version, a pair, or True for the system's.
    static std::optional<Toolchain> from(const Value& value);

    bool isSystem() const { return name == u"system"; }
    QString toString() const { return isSystem() ? name : name + '/' + version; }
    bool operator==(const Toolchain&) const = default;
};

/// A row of resources/easybuild/toolchains.yaml.
struct ToolchainKind {
    QString compiler;
    QStringList below;
    QString mpi;
    QStringList maths;
    bool cuda = false;

    /// Null for a name that a site has made up.
    static const ToolchainKind* named(const QString& name);
    static QStringList names();

    /// All that the table has below a toolchain, at any depth.
    static QSet<QString> namesBelow(const QString& name);

    /// More than a compiler. Such toolchains share the version of their generation.
    bool isComposite() const { return !mpi.isEmpty() || !maths.isEmpty() || cuda; }
};

/// A key of `toolchainopts`, from resources/easybuild/compilers.yaml.
struct ToolchainOption {
    QString help;
    bool isText = false;
    bool onByDefault = false;
    QStringList values; ///< The usual ones of a text.

    static const ToolchainOption* named(const QString& name);
    static QStringList names();
};

} // namespace cairn::easybuild
