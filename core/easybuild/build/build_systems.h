#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/easybuild/build/script.h"

/// The steps that several easyblocks share.
namespace cairn::easybuild {

void configure(BuildRecipe& recipe, Script& script);
void configureWithCMake(BuildRecipe& recipe, Script& script, const QString& usualGenerator = {});
void configureWithMeson(BuildRecipe& recipe, Script& script);

void make(BuildRecipe& recipe, Script& script);
void test(BuildRecipe& recipe, Script& script, const QString& usualCommand);
void makeInstall(BuildRecipe& recipe, Script& script);
void buildAndInstallWithNinja(BuildRecipe& recipe, Script& script);

} // namespace cairn::easybuild
