#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A toolchain with those below it, and the versions that the recipes of all of them agree on.
class Generation {
public:
    /// Reads every recipe of the generation, which upstream is some two thousand.
    Generation(const Toolchain& top, EasyconfigLoader& loader);

    /// The lowest toolchain here that offers what `old` does, and that `user` may depend on.
    Toolchain counterpartOf(const Toolchain& old, const Toolchain& user) const;

    /// `-CUDA-11.7.0-IBGDA` with this generation's CUDA, and the like.
    QString carried(const QString& suffix) const;

    /// The recipe that a user of toolchain `user` should take in place of `old`, or null. With
    /// `system`, only one of the system toolchain will do.
    const Easyconfig* choiceFor(const Identity& old, bool system, const Toolchain& user) const;

    /// The recipe to make one from if there is no choice: of the same compiler if possible, and of
    /// the latest generation before this one, or else the first after it. May be null.
    const Easyconfig* nearestRelativeOf(const Identity& old, bool system) const;

private:
    int usesOf(const Identity& identity) const;

    Toolchain m_top;
    EasyconfigLoader& m_loader;
    QHash<QString, int> m_uses;
};

} // namespace cairn::easybuild
