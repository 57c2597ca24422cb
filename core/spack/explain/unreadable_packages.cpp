#include "core/spack/explain/unreadable_packages.h"

#include "core/base/lists.h"

namespace cairn::spack {
namespace {

/// The site's list counts too, since a package that cannot be read may not show what it provides.
QStringList providersPassedOver(const Solution& solution, const SitePackages& sitePackages) {
    QSet<std::pair<QString, QString>> choices;
    for (const ConcreteNode& node : solution.nodes) {
        for (const ConcreteEdge& need : node.needs) {
            for (const QString& name : need.virtuals)
                choices.insert({name, solution.nodes[need.to].package->name});
        }
    }
    QStringList names;
    for (const auto& [name, chosen] : std::as_const(choices)) {
        const int weight = sitePackages.weightOf(name, chosen);
        names +=
            filtered(sitePackages.site()["all"].providers.value(name), [&](const QString& other) {
                return sitePackages.weightOf(name, other) < weight;
            });
    }
    return names;
}

} // namespace

Problems unreadablePackagesAvoided(Outcome& outcome) {
    const auto isChosenNow = [](const RequestedSpec& requested) {
        return requested.kind == RequestedSpec::Kind::Root && requested.lockedHash.isEmpty();
    };
    if (std::ranges::none_of(outcome.solver.request(), isChosenNow))
        return {};
    SitePackages& sitePackages = outcome.sitePackages;
    QStringList names = outcome.solver.estimator().scope().read.values() +
                        providersPassedOver(*outcome.solution, sitePackages);
    names.sort();
    names.removeDuplicates();
    sitePackages.load(names);
    const auto nameOf = [](const ConcreteNode& node) { return node.package->name; };
    Problems problems;
    for (const QString& name : std::as_const(names)) {
        // An installed node needs no recipe.
        if (auto fault = sitePackages.faultOf(name);
            fault && !findBy(outcome.solution->nodes, nameOf, name)) {
            fault->location = sitePackages.loader().withSpan(fault->location);
            problems.append(*fault);
        }
    }
    return problems;
}

} // namespace cairn::spack
