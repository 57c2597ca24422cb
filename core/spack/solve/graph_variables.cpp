#include "core/spack/solve/graph_variables.h"

#include "core/base/lists.h"

namespace cairn::spack {
namespace {

Literals takenOf(const Targets& targets) {
    Literals literals;
    for (const Target& target : targets)
        literals.push_back(target.taken);
    return literals;
}

} // namespace

const Link* Candidate::link(const QString& to) const {
    const auto found = std::ranges::find(links, to, &Link::name);
    return found == links.end() ? nullptr : &*found;
}

Space::Space(Universe& world, const Request& request, const Scope& scope, Purpose aim)
    : universe(world), purpose(aim), formula(world.stop()), m_scope(scope) {
    for (const Demand& demand : request) {
        if (demand.kind == Demand::Kind::Wherever)
            continue;
        for (const Spec* node : demand.spec->nodes()) {
            if (universe.isVirtual(node->name))
                declareVirtual(node->name);
            else
                declare(node->name);
        }
    }
    // Not a range loop, since each turn may add candidates.
    for (size_t next = 0; next != candidates.size();)
        declareLinks(candidates[next++]);
}

Literal Space::literalOf(const Premise& premise) {
    if (purpose == Purpose::Choosing)
        return yes;
    Literal& literal = m_selectors[premise];
    if (literal == 0) {
        literal = formula.fresh();
        m_premises.append(premise);
    }
    return literal;
}

const std::vector<Candidate*>& Space::declare(const QString& name) {
    const auto [entry, isNew] = named.try_emplace(name);
    std::vector<Candidate*>& all = entry->second;
    if (!isNew)
        return all;
    for (const Installed& installed : universe.externals(name))
        all.push_back(&candidates.emplace_back(name, universe.package(name), &installed,
                                               static_cast<int>(all.size())));
    const bool barred = !universe.library().has(name) || universe.unbuildable(name);
    const bool frontier = !barred && !m_scope.read.contains(name);
    const Package* package = barred || frontier ? nullptr : universe.package(name);
    const int copies = package || !all.empty() ? universe.copies(name) : 1;
    for (int copy = 0; copy < (package ? copies : 1); ++copy)
        all.push_back(&candidates.emplace_back(name, package, nullptr, copy, frontier));

    Literals present;
    for (Candidate* node : all) {
        node->present = formula.fresh();
        if (node->isBuilt() && node->copy > 0)
            formula.require({-node->present, present.back()});
        present.push_back(node->present);
        if (node->isBuilt())
            declareTraits(*node);
        else if (!node->package && !frontier)
            formula.require({-literalOf({Premise::Kind::Unavailable, name}), -node->present});
    }
    if (copies == 1 && all.size() > 1)
        formula.atMostOne(present, literalOf({Premise::Kind::OneNode, name}));
    return all;
}

const Space::Virtual& Space::declareVirtual(const QString& name) {
    const auto [entry, isNew] = virtuals.try_emplace(name);
    if (!isNew)
        return entry->second;
    Targets& providers = entry->second.providers;
    for (const QString& provider : universe.providers(name)) {
        if (isLanguage(name) && universe.externals(provider).isEmpty())
            continue;
        for (Candidate* node : declare(provider)) {
            if (node->installed || !isLanguage(name))
                providers.push_back({node, formula.fresh()});
        }
    }
    if (!providers.empty())
        formula.tryFirst(providers.front().taken);
    if (!isLanguage(name))
        formula.atMostOne(takenOf(providers),
                          literalOf({Premise::Kind::OneProvider, {}, nullptr, name}));
    return entry->second;
}

void Space::declareTraits(Candidate& node) {
    const Package& package = *node.package;
    node.worse = {node.present};
    for (qsizetype release = 1; release < package.releases.size(); ++release) {
        node.worse.push_back(formula.fresh());
        formula.require({-node.worse[release], node.worse[release - 1]});
    }
    if (package.releases.isEmpty())
        formula.require({-literalOf({Premise::Kind::Unavailable, node.name}), -node.present});
    else
        node.worse.push_back(no);
    for (const Variant& variant : package.variants)
        node.dials[variant.name].definitions.append(&variant);
    for (auto& [name, dial] : node.dials) {
        const auto always = [](const Variant* variant) { return variant->when.isEmpty(); };
        dial.exists =
            std::ranges::any_of(dial.definitions, always) ? node.present : formula.fresh();
        for (const Variant* variant : std::as_const(dial.definitions)) {
            for (const Variant::Value& value : variant->values) {
                if (!variant->defaults.contains(value.text))
                    valueOf(dial, value.text);
            }
            // Last, so that it is what remains once the search has said no to the others.
            for (const QString& value : variant->defaults)
                valueOf(dial, value);
        }
    }
}

void Space::declareLinks(Candidate& node) {
    if (!node.isBuilt())
        return;
    QHash<QString, Link*> links;
    for (const Dependency& dependency : node.package->dependencies) {
        const QString& name = dependency.spec->name;
        Link*& link = links[name];
        if (!link)
            link = &node.links.emplace_back(&node, name, universe.isVirtual(name));
        link->lines.append(&dependency);
    }
    for (Link& link : node.links) {
        link.wanted = formula.fresh();
        const auto literalFor = [&](Uses uses) {
            const auto has = [&](const Dependency* line) { return line->uses.testAnyFlags(uses); };
            if (std::ranges::all_of(link.lines, has))
                return link.wanted;
            return std::ranges::any_of(link.lines, has) ? formula.fresh() : no;
        };
        link.builds = literalFor(Use::Build);
        link.stays = literalFor(Use::Link | Use::Run);
        declareTargets(link);
    }
}

void Space::declareTargets(Link& link) {
    const bool shared = link.isVirtual && !isLanguage(link.name);
    if (link.isVirtual) {
        link.targets = declareVirtual(link.name).providers;
        virtuals[link.name].users.push_back(link.wanted);
    } else {
        for (Candidate* node : declare(link.name))
            link.targets.push_back({node, no});
    }
    for (Target& target : link.targets) {
        if (shared)
            target.taken = formula.both(link.wanted, target.taken);
        else
            target.taken = link.targets.size() == 1 ? link.wanted : formula.fresh();
        if (!shared && link.targets.size() > 1)
            formula.require({-target.taken, link.wanted});
        formula.require({-target.taken, target.to->present});
        target.to->dependents.emplace_back(&link, target.taken);
    }
    const Literal provided =
        link.isVirtual ? literalOf({Premise::Kind::OneProvider, {}, nullptr, link.name}) : yes;
    if (shared || link.targets.size() != 1)
        formula.requireIf(formula.both(provided, link.wanted), takenOf(link.targets));
    if (!shared)
        formula.atMostOne(takenOf(link.targets));
}

Targets Space::bearers(const QString& name) const {
    if (const auto found = virtuals.find(name); found != virtuals.end())
        return found->second.providers;
    Targets targets;
    if (const auto found = named.find(name); found != named.end()) {
        for (Candidate* node : found->second)
            targets.push_back({node, node->present});
    }
    return targets;
}

} // namespace cairn::spack
