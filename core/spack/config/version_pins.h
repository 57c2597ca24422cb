#pragma once

#include "core/spack/config/site.h"
#include "core/spack/package/package.h"
#include "core/yaml/yaml.h"

/// A pin is a version that a spack.yaml asks of a package: in a spec, a definition, a toolchain, a
/// requirement or a preference. Conditions, exclusions and externals are no pins.
namespace cairn::spack {

struct PinMove {
    TextEdits edits;
    QStringList kept; ///< The versions that stay, because the stack wants them side by side.
};

/// Moves the pins that rule out `version`. With `only`, a pin moves only if it allows that version.
/// Otherwise, if the stack has the package itself in several versions, only the newest moves.
PinMove movePins(const RecipeFile& stack, const YamlFile& file, const Package& package,
                 const Version& version, const std::optional<Version>& only,
                 const RecipeSource& source);

/// Requires the version under `packages:`. A package that has requirements of its own is free of
/// those of `all`, so these are repeated.
TextEdits requireVersion(const YamlFile& file, const Package& package, const Version& version,
                         const Site& site);

/// Prefers a version under `packages:`, before the versions that are preferred there already.
TextEdits preferVersion(const YamlFile& file, const QString& package, const QString& version);

} // namespace cairn::spack
