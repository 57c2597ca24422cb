#pragma once

#include "core/spack/edit/choice_solver.h"

namespace cairn::spack {

/// What a package.py declares: its attributes, and a table for each kind of directive.
Result<Form> recipeFormOf(const RecipeFile& file, const Problems& problems, PackageLoader& loader);

/// The form of a package.py starts with recipeFormOf() the file. Then come the choices: the
/// version, compiler, providers and variants of the package as it is in the subject's graph, with
/// what else each could be, and why the node is there. `outcomes` and `problems` are the subject's.
/// The subject is solved here only if there are none, or if they have another file for the package.
Result<Form> formOf(const Selection& selection, Outcomes outcomes, PackageLoader& loader,
                    WarmSolvers& solvers, const Problems& problems);

/// Changes a choice, or an attribute or a directive of the package. For a stack as a whole, a key
/// starts with `PACKAGE:`.
Result<Change> editOption(const Selection& selection, const QString& key, const QString& value,
                          PackageLoader& loader);

/// The package that a file or a spec is about.
Result<QString> packageNameOf(const RecipeFile& recipe, const PackageLoader& loader);

} // namespace cairn::spack
