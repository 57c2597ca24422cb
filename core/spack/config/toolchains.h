#pragma once

#include "core/spack/config/config_tree.h"

namespace cairn::spack {

/// The `toolchains:` section, in which a name stands for some constraints after a `%`.
class Toolchains {
public:
    Toolchains() = default;

    /// A toolchain that cannot be read is added to the problems, and constrains nothing.
    Toolchains(const ConfigNode& section, Problems& problems);

    /// Replaces each `%NAME` with the toolchain's constraints, which all get the span of that
    /// name. Fails, with no location, if the spec contradicts them.
    Result<Spec> expand(Spec spec) const;

    /// Parses and expands the spec in a scalar.
    Result<SharedSpec> specIn(const ConfigNode& value) const;

private:
    QHash<QString, Spec> m_specs;
};

} // namespace cairn::spack
