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
    return !file.isTyped() && (name.endsWith(u".yaml", Qt::CaseInsensitive) ||
                               name.endsWith(u".yml", Qt::CaseInsensitive));
}

bool isPackageFile(const RecipeFile& file) {
    return !file.isTyped() && file.name() == u"package.py";
}

Outcome::Outcome(PackageLoader& loader, const Site& site, const Request& request)
    : sitePackages(loader, site, request),
      solver(sitePackages, request),
      solution(solver.solve()) {}

Environment Environment::of(const QList<RecipeFile>& targets, PackageLoader& loader) {
    Environment environment{.site = Site::of(loader.context())};
    for (const RecipeFile& target : targets) {
        if (isEnvironmentFile(target)) {
            environment.readFile(target, loader);
            continue;
        }
        const RecipeFile spec =
            target.isTyped() ? target : RecipeFile::typed(loader.nameIn(target));
        if (const auto requested = requestedIn(spec, loader.context()))
            environment.request.append(*requested);
        else
            environment.problems.append(requested.error());
    }
    environment.problems += environment.site.problems;
    for (const PackageRepo& repo : loader.repos()) {
        if (repo.problem)
            environment.problems.append(*repo.problem);
    }
    return environment;
}

QList<std::shared_ptr<Outcome>> Environment::solve(PackageLoader& loader) const {
    const auto isRoot = [](const RequestedSpec& requested) {
        return requested.kind == RequestedSpec::Kind::Root;
    };
    const Request others = filtered(request, std::not_fn(isRoot));
    const auto solved = [&](const Request& roots) {
        return std::make_shared<Outcome>(loader, site, roots + others);
    };
    Request left = filtered(request, isRoot);
    if (left.isEmpty())
        return {};
    if (unify != Unify::Never) {
        if (const auto together = solved(left); together->solution || unify == Unify::Always)
            return {together};
    }
    QList<std::shared_ptr<Outcome>> outcomes;
    while (!left.isEmpty() && !loader.context().stop.stop_requested()) {
        Request group{left.takeFirst()};
        auto outcome = solved(group);
        if (unify == Unify::WhenPossible && outcome->solution) {
            left.removeIf([&](const RequestedSpec& requested) {
                const auto larger = solved(Request(group) << requested);
                if (larger->solution) {
                    group.append(requested);
                    outcome = larger;
                }
                return outcome == larger;
            });
        }
        outcomes.append(outcome);
    }
    return outcomes;
}

} // namespace cairn::spack
