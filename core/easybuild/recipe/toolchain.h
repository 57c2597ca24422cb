#pragma once

#include "core/base/result.h"
#include "core/reader/value.h"

#include <QSet>

#include <optional>

namespace cairn::easybuild {

struct Toolchain {
    QString name = "system";
    QString version = "system";

    /// Parses `NAME/VERSION`, or `system` in upper or lower case.
    static Result<Toolchain> parse(const QString& text);

    /// Reads a dictionary of name and version, a pair, or True for the system toolchain.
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

    /// Returns null for a toolchain that is not in the table, such as a site's own toolchain.
    static const ToolchainKind* named(const QString& name);
    static QStringList names();

    /// Returns the names of a toolchain's direct and indirect subtoolchains in the table.
    static QSet<QString> namesBelow(const QString& name);

    /// True if the toolchain has more than a compiler. Such toolchains share the version of their
    /// generation.
    bool isComposite() const { return !mpi.isEmpty() || !maths.isEmpty() || cuda; }
};

/// A key of `toolchainopts`, from resources/easybuild/compilers.yaml.
struct ToolchainOption {
    QString help;
    bool isText = false;
    bool onByDefault = false;
    QStringList values; ///< The usual values of a text option.

    static const ToolchainOption* named(const QString& name);
    static QStringList names();
};

} // namespace cairn::easybuild
