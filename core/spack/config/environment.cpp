#include "core/spack/config/environment.h"

#include "core/base/lists.h"
#include "core/base/text_map.h"

namespace cairn::spack {
namespace {

Result<RequestedSpec> requestedIn(const RecipeFile& file, const Context& context) {
    const TextMap map(CAIRN_TRY(context.source->read(file)));
    const auto spec = Spec::parse(map.bytes());
    if (!spec)
        return failure(spec.error().code, spec.error().message,
                       map.locate(file.id(), spec.error().location.span));
    const Location whole = map.locate(file.id(), {0, map.bytes().size()});
    return RequestedSpec{
        std::make_shared<Spec>(*spec), RequestedSpec::Kind::Root, {file, whole, map.bytes(), true}};
}

} // namespace

bool isEnvironmentFile(const RecipeFile& file) {
    const QString name = file.name();
    return !file.isSpec && (name.endsWith(u".yaml", Qt::CaseInsensitive) ||
                            name.endsWith(u".yml", Qt::CaseInsensitive));
}

bool isPackageFile(const RecipeFile& file) {
    return !file.isSpec && file.name() == u"package.py";
}

Environment Environment::of(const QList<RecipeFile>& targets, PackageLoader& loader) {
    Environment environment{.site = Site::of(loader.context())};
    for (const RecipeFile& target : targets) {
        if (isEnvironmentFile(target)) {
            environment.readFile(target, loader);
            continue;
        }
        const RecipeFile spec = target.isSpec ? target : RecipeFile::typed(loader.nameIn(target));
        if (const auto requested = requestedIn(spec, loader.context()))
            environment.request.append(*requested);
        else
            environment.problems.append(requested.error());
    }
    environment.groups = {
        {"default", {}, environment.request, environment.site, environment.unify}};
    environment.problems += environment.site.problems;
    for (const PackageRepo& repo : loader.repos()) {
        if (repo.problem)
            environment.problems.append(*repo.problem);
    }
    return environment;
}

} // namespace cairn::spack
