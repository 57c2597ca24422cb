#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A toolchain with its subtoolchains, and the dependency versions that their recipes agree on.
class Generation {
public:
    /// Reads every recipe of the generation. Upstream, a generation has about two thousand.
    Generation(const Toolchain& top, EasyconfigLoader& loader);

    /// Returns the lowest toolchain of this generation that offers what `old` offers, and that a
    /// recipe with the toolchain `user` may depend on.
    Toolchain counterpartOf(const Toolchain& old, const Toolchain& user) const;

    /// Updates the versions in a suffix such as `-CUDA-11.7.0-IBGDA` to this generation's versions.
    QString updatedSuffix(const QString& suffix) const;

    /// Returns the recipe that replaces `old` for a recipe whose toolchain is `user`, or null. If
    /// `system` is set, only recipes of the system toolchain qualify.
    const Easyconfig* choiceFor(const Identity& old, bool system, const Toolchain& user) const;

    /// Returns the recipe to derive from when choiceFor() finds nothing, or null. It prefers the
    /// same compiler, and then the latest earlier generation, or else the first later generation.
    const Easyconfig* bestOriginalFor(const Identity& old, bool system) const;

private:
    int usesOf(const Identity& identity) const;

    Toolchain m_top;
    EasyconfigLoader& m_loader;
    QHash<QString, int> m_uses;
};

} // namespace cairn::easybuild
