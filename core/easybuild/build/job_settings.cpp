#include "core/easybuild/build/job_settings.h"

#include "core/easybuild/build/native_build.h"
#include "core/easybuild/build/obstacles.h"
#include "core/easybuild/recipe/site_rules.h"

#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

/// An optarch that names compilers concerns a recipe only through the recipe's own compiler.
QString optarchOf(const BuildRecipe& recipe) {
    const ToolchainKind* kind = ToolchainKind::named(recipe.identity().toolchain.name);
    return kind ? optarchFor({kind->compiler}, recipe.site()).value_or(QString())
                : recipe.site()["optarch"];
}

} // namespace

void noteSettings(BuildRecipe& recipe, const EbSettings& options, Job& job) {
    const SiteEasyBuild& site = recipe.site();
    const bool isDelegated = job.as<DelegatedBuild>() != nullptr;
    if (!recipe.identity().toolchain.isSystem())
        job.settings["optarch"] = optarchOf(recipe);
    // An easyblock may read the capabilities by itself.
    if (usesCapabilities(recipe) || (isDelegated && recipe.dependsOn("CUDA"))) {
        QStringList capabilities = recipe.cudaCapabilities();
        capabilities.sort();
        job.settings["cuda-compute-capabilities"] = capabilities.join(',');
    }
    job.settings["sysroot"] = site["sysroot"];

    for (const char* name :
         {"amdgcn-capabilities", "default-opt-level", "filter-env-vars", "rpath", "rpath-filter"})
        job.influences[name] = site[name];
    const QByteArray easyblocks = digestOf(job.files, "easyblocks/");
    job.influences["the easyblocks from a commit"] =
        easyblocks == digestOf({}, {}) ? QString() : easyblocks.left(8);
    job.scripts = {{"hooks", site["hooks"]},
                   {"easyblocks", site.listOf("include-easyblocks").join(',')}};

    static const QRegularExpression secret("header|password|token");
    for (const auto& [name, value] : options.asKeyValueRange()) {
        if (!name.contains(secret))
            job.entryOptions[name] = value;
    }
}

} // namespace cairn::easybuild
