#include "core/spack/config/environment.h"

#include "core/base/lists.h"
#include "core/base/text_map.h"

namespace cairn::spack {
namespace {

Result<Demand> typedDemand(const RecipeFile& file, const Context& context) {
    const TextMap map(CAIRN_TRY(context.source->read(file)));
    const auto spec = Spec::parse(map.bytes());
    if (!spec)
        return failure(spec.error().code, spec.error().message,
                       map.locate(file.id(), spec.error().location.span));
    const Location whole = map.locate(file.id(), {0, map.bytes().size()});
    return Demand{
        std::make_shared<Spec>(*spec), Demand::Kind::Root, {file, whole, map.bytes(), true}};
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

Outcome::Outcome(Library& library, const Site& site, const Request& request)
    : universe(library, site, request), solver(universe, request), solution(solver.solve()) {}

Environment Environment::of(const QList<RecipeFile>& targets, Library& library) {
    Environment environment{.site = Site::of(library.context())};
    for (const RecipeFile& target : targets) {
        if (isEnvironmentFile(target)) {
            environment.readFile(target, library);
            continue;
        }
        const RecipeFile spec =
            target.isTyped() ? target : RecipeFile::typed(library.nameIn(target));
        if (const auto demand = typedDemand(spec, library.context()))
            environment.request.append(*demand);
        else
            environment.problems.append(demand.error());
    }
    environment.problems += environment.site.problems;
    for (const Layer& layer : library.layers()) {
        if (layer.problem)
            environment.problems.append(*layer.problem);
    }
    return environment;
}

QList<std::shared_ptr<Outcome>> Environment::solve(Library& library) const {
    const auto isRoot = [](const Demand& demand) { return demand.kind == Demand::Kind::Root; };
    const Request others = filtered(request, std::not_fn(isRoot));
    const auto solved = [&](const Request& roots) {
        return std::make_shared<Outcome>(library, site, roots + others);
    };
    Request left = filtered(request, isRoot);
    if (left.isEmpty())
        return {};
    if (unify != Unify::Never) {
        if (const auto together = solved(left); together->solution || unify == Unify::Always)
            return {together};
    }
    QList<std::shared_ptr<Outcome>> outcomes;
    while (!left.isEmpty() && !library.context().stop.stop_requested()) {
        Request group{left.takeFirst()};
        auto outcome = solved(group);
        if (unify == Unify::WhenPossible && outcome->solution) {
            left.removeIf([&](const Demand& demand) {
                const auto larger = solved(Request(group) << demand);
                if (larger->solution) {
                    group.append(demand);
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
