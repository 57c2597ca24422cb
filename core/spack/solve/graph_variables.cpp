#include "core/spack/solve/graph_variables.h"

#include "core/base/lists.h"

namespace cairn::spack {
namespace {

Literals takenOf(const EdgeVars& targets) {
    Literals literals;
    for (const EdgeVar& target : targets)
        literals.push_back(target.taken);
    return literals;
}

} // namespace

const DependencyVars* Candidate::dependencyOn(const QString& to) const {
    const auto found = std::ranges::find(dependencies, to, &DependencyVars::name);
    return found == dependencies.end() ? nullptr : &*found;
}

GraphVariables::GraphVariables(SitePackages& world, const Request& request, const Scope& scope,
                               Purpose aim)
    : sitePackages(world), purpose(aim), formula(world.stop()), m_scope(scope) {
    gatherPrebuilt();
    m_targets = sitePackages.platforms().targets();
    for (const RequestedSpec& requested : request) {
        if (requested.kind == RequestedSpec::Kind::Wherever)
            continue;
        for (const Spec* node : requested.spec->nodes()) {
            if (sitePackages.isVirtual(node->name))
                declareVirtual(node->name);
            else
                declare(node->name);
        }
    }
    // This is not a range loop, because each iteration may add candidates.
    for (size_t next = 0; next != candidates.size();)
        declareDependencies(candidates[next++]);
}

Literal GraphVariables::isPicked(size_t root) {
    return formula.any(takenOf(roots[root]));
}

Literal GraphVariables::literalOf(const Assumption& assumption) {
    if (purpose != Purpose::Asking)
        return yes;
    Literal& literal = m_selectors[assumption];
    if (literal == 0) {
        literal = formula.fresh();
        m_assumptions.append(assumption);
    }
    return literal;
}

/// Makes the candidates of a package: its fixed nodes, and then its builds or a single stand-in
/// that is unloaded or unavailable. Build k may be present only if build k - 1 is, which breaks the
/// symmetry between copies. A package that may not be duplicated has at most one node.
const std::vector<Candidate*>& GraphVariables::declare(const QString& name) {
    const auto [entry, isNew] = named.try_emplace(name);
    std::vector<Candidate*>& all = entry->second;
    if (!isNew)
        return all;
    for (const FixedNode* fixed :
         sitePackages.fixedNodes().externals(name) + m_prebuilt.value(name))
        all.push_back(&candidates.emplace_back(name, &sitePackages.packageOfFixed(name), fixed,
                                               static_cast<int>(all.size())));
    const bool barred = !sitePackages.loader().has(name) || sitePackages.unbuildable(name);
    const bool unloaded =
        !m_scope.read.contains(name) && (!barred || !sitePackages.reusable().named(name).isEmpty());
    const Package* package = barred || unloaded ? nullptr : sitePackages.package(name);
    const int copies = package || !all.empty() ? sitePackages.copies(name) : 1;
    for (int copy = 0; copy < (package ? copies : 1); ++copy)
        all.push_back(&candidates.emplace_back(name, package, nullptr, copy, unloaded));

    Literals present;
    for (Candidate* node : all) {
        node->present = formula.fresh();
        if (node->isBuilt() && node->copy > 0)
            formula.require({-node->present, present.back()});
        present.push_back(node->present);
        if (node->package)
            declarePlatform(*node);
        const bool isExcluded = node->isExternal() && !node->fixed->prebuilt &&
                                !sitePackages.reusable().admitsExternal(*node->fixed);
        if (node->isBuilt())
            declareAttributes(*node);
        else if (isExcluded || (!node->package && !unloaded))
            formula.require({-literalOf({Assumption::Kind::Unavailable, name}), -node->present});
    }
    if (copies == 1 && all.size() > 1)
        formula.atMostOne(present, literalOf({Assumption::Kind::OneNode, name}));
    return all;
}

/// Makes a variable for each candidate that may provide the virtual. Only fixed nodes may provide
/// a language.
const GraphVariables::Virtual& GraphVariables::declareVirtual(const QString& name) {
    const auto [entry, isNew] = virtuals.try_emplace(name);
    if (!isNew)
        return entry->second;
    EdgeVars& providers = entry->second.providers;
    for (const QString& provider : sitePackages.providers(name)) {
        if (isLanguage(name) && sitePackages.atHand(provider).isEmpty())
            continue;
        for (Candidate* node : declare(provider)) {
            if (node->fixed || !isLanguage(name))
                providers.push_back({node, formula.fresh()});
        }
    }
    if (!providers.empty())
        formula.tryFirst(providers.front().taken);
    if (!isLanguage(name))
        formula.atMostOne(takenOf(providers),
                          literalOf({Assumption::Kind::OneProvider, {}, nullptr, name}));
    return entry->second;
}

ValueVars GraphVariables::oneOf(const QStringList& values, Literal present) {
    if (values.size() == 1)
        return {{values.first(), present}};
    // The best value gets the newest variable, which the search is left with.
    ValueVars choices(values.size());
    Literals taken;
    for (qsizetype i = values.size(); i-- > 0;) {
        choices[i] = {values[i], taken.emplace_back(formula.fresh())};
        formula.require({-taken.back(), present});
    }
    formula.atMostOne(taken);
    formula.requireIf(present, std::move(taken));
    return choices;
}

void GraphVariables::declarePlatform(Candidate& node) {
    node.targets =
        oneOf(node.fixed ? QStringList{node.fixed->platform.target} : m_targets, node.present);
    node.systems = oneOf(node.fixed ? QStringList{node.fixed->platform.os}
                                    : sitePackages.platforms().systems(),
                         node.present);
}

void GraphVariables::declareAttributes(Candidate& node) {
    const Package& package = *node.package;
    node.versionOrder = {node.present};
    for (qsizetype release = 1; release < package.releases.size(); ++release) {
        node.versionOrder.push_back(formula.fresh());
        formula.require({-node.versionOrder[release], node.versionOrder[release - 1]});
    }
    if (package.releases.isEmpty())
        formula.require({-literalOf({Assumption::Kind::Unavailable, node.name}), -node.present});
    else
        node.versionOrder.push_back(no);
    for (const Variant& variant : package.variants)
        node.variantsByName[variant.name].definitions.append(&variant);
    for (auto& [name, variantVars] : node.variantsByName) {
        const auto always = [](const Variant* variant) { return variant->when.isEmpty(); };
        variantVars.exists =
            std::ranges::any_of(variantVars.definitions, always) ? node.present : formula.fresh();
        for (const Variant* variant : std::as_const(variantVars.definitions)) {
            for (const Variant::Value& value : variant->values) {
                if (!variant->defaults.contains(value.text))
                    valueOf(variantVars, value.text);
            }
            // Defaults get the newest variables. The search sets older variables to false first, so
            // a default is the value that remains.
            for (const QString& value : variant->defaults)
                valueOf(variantVars, value);
        }
    }
}

/// An edge type needs its own variable only if some of the lines have the type and others do not.
void GraphVariables::declareDependencies(Candidate& node) {
    if (node.fixed)
        declareFixedEdges(node);
    if (!node.isBuilt())
        return;
    QHash<QString, DependencyVars*> dependencies;
    for (const Dependency& dependency : node.package->dependencies) {
        const QString& name = dependency.spec->name;
        DependencyVars*& needed = dependencies[name];
        if (!needed)
            needed = &node.dependencies.emplace_back(&node, name, sitePackages.isVirtual(name));
        needed->lines.append(&dependency);
    }
    for (DependencyVars& needed : node.dependencies) {
        needed.wanted = formula.fresh();
        const auto literalFor = [&](Uses uses) {
            const auto has = [&](const Dependency* line) { return line->uses.testAnyFlags(uses); };
            if (std::ranges::all_of(needed.lines, has))
                return needed.wanted;
            return std::ranges::any_of(needed.lines, has) ? formula.fresh() : no;
        };
        needed.builds = literalFor(Use::Build);
        needed.linkOrRun = literalFor(Use::Link | Use::Run);
        declareEdges(needed);
    }
}

/// A taken edge implies `wanted` and the presence of its target, and `wanted` implies exactly one
/// taken edge. An edge to a virtual that is not a language has no choice of its own: it is taken
/// when it is wanted and its target is the graph's provider.
void GraphVariables::declareEdges(DependencyVars& needed) {
    const bool shared = needed.isVirtual && !isLanguage(needed.name);
    if (needed.isVirtual) {
        needed.targets = declareVirtual(needed.name).providers;
        virtuals[needed.name].users.push_back(needed.wanted);
    } else {
        for (Candidate* node : declare(needed.name))
            needed.targets.push_back({node, no});
    }
    for (EdgeVar& target : needed.targets) {
        if (shared)
            target.taken = formula.both(needed.wanted, target.taken);
        else
            target.taken = needed.targets.size() == 1 ? needed.wanted : formula.fresh();
        if (!shared && needed.targets.size() > 1)
            formula.require({-target.taken, needed.wanted});
        formula.require({-target.taken, target.to->present});
        target.to->dependents.emplace_back(&needed, target.taken);
    }
    const Literal provided =
        needed.isVirtual ? literalOf({Assumption::Kind::OneProvider, {}, nullptr, needed.name})
                         : yes;
    if (shared || needed.targets.size() != 1)
        formula.requireIf(formula.both(provided, needed.wanted), takenOf(needed.targets));
    if (!shared)
        formula.atMostOne(takenOf(needed.targets));
}

EdgeVars GraphVariables::candidatesFor(const QString& name) const {
    if (const auto found = virtuals.find(name); found != virtuals.end())
        return found->second.providers;
    EdgeVars targets;
    if (const auto found = named.find(name); found != named.end()) {
        for (Candidate* node : found->second)
            targets.push_back({node, node->present});
    }
    return targets;
}

} // namespace cairn::spack
