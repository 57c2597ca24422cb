#pragma once

#include "core/model/option.h"
#include "core/spack/solve/outcome.h"

/// The choices of a spack.yaml that are written under `packages:` for more than one spec.
namespace cairn::spack {

/// The options `all:compiler`, `all:provider.VIRTUAL`, `all:target` and `all:variant.NAME`. Each
/// shows what the file says, or else what the graph has.
Result<Form> stackFormOf(const RecipeFile& stack, const Outcomes& outcomes, PackageLoader& loader);

/// The key has no `all:`. An empty value takes the choice back.
Result<Change> chooseForStack(const RecipeFile& stack, const QString& key, const QString& value,
                              PackageLoader& loader);

/// The option that says where the host has a package. It is absent unless the stack says so.
std::optional<Option> externalOptionOf(const RecipeFile& stack, const QString& package,
                                       const Context& context);

/// Takes a package from the host, and forbids building it. An empty value takes that back.
Result<Change> chooseExternal(const RecipeFile& stack, const QString& package, const QString& value,
                              const Context& context);

} // namespace cairn::spack
