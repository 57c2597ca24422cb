#pragma once

#include <QString>

namespace cairn {

/// What a recipe can see of the host that it is read for.
struct HostFacts {
    QString architecture;
    QString osName;
    QString osVersion;
    QString home;

    static HostFacts ofThisMachine();
    bool operator==(const HostFacts&) const = default;
};

} // namespace cairn
