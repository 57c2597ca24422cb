#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/site.h"

namespace cairn::spack {

bool isEnvironmentFile(const RecipeFile& file);
bool isPackageFile(const RecipeFile& file);

/// What some targets ask for: specs, packages with the choices made for them, and spack.yaml files.
struct Environment {
    enum class Unify { Always, WhenPossible, Never };

    Request request;
    Site site;
    Unify unify = Unify::Always;
    QList<StackEntry> entries; ///< One for each item of `specs:`.
    Problems problems;

    static Environment of(const QList<RecipeFile>& targets, PackageLoader& loader);

    /// Adds what a spack.yaml says.
    void readFile(const RecipeFile& stack, PackageLoader& loader);
};

/// The parsed file, and its `spack:` mapping.
Result<YamlFile> parseEnvironment(const RecipeFile& stack, const Context& context);
const YamlNode& bodyOf(const YamlFile& environment);

} // namespace cairn::spack
