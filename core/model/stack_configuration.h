#pragma once

#include "core/base/problem.h"

namespace cairn {

/// One value of the merged configuration, and the place that it comes from.
struct EffectiveSetting {
    QString key; ///< Such as "packages:all:require". Each item of a list has a row of its own.
    QString value;
    Location location; ///< It has no file if the value is a default.
    QString treatment; ///< What Cairn does with the setting, in a few words.
    QString group;     ///< If set, the value holds only for this group of the stack.

    bool operator==(const EffectiveSetting&) const = default;
};

/// The settings that hold for a stack, after all of their files have been merged.
struct StackConfiguration {
    QList<EffectiveSetting> settings;
    /// The remote files and repositories that the settings name, whether or not they are here.
    QList<IncludeFetch> remotes;
    Problems problems;
};

/// The file or the folder in which Cairn keeps a remote include. A file is named by its checksum,
/// so it does not matter where the bytes came from.
QString keptCopyOf(const IncludeFetch& include);

} // namespace cairn
