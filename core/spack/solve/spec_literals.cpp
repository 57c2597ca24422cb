// Specs, as literals.
#include "core/base/lists.h"
#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Nothing is known of a candidate with no package, so the solver may have it either way.
Literal Space::unknown(const Candidate& node) {
    const Literal guess = formula.fresh();
    formula.require({-guess, node.present});
    return guess;
}

Literal Space::valueOf(Dial& dial, const QString& value) {
    if (const auto known = dial.values.find(value); known != dial.values.end())
        return known->second.taken;
    const auto allows = [&](const Variant* variant) { return variant->allows(value); };
    if (std::ranges::none_of(dial.definitions, allows))
        return no;
    return dial.values[value].taken = formula.fresh();
}

Literal Space::hasVersion(Candidate& node, const Spec& spec) {
    if (spec.versions.isAny())
        return node.present;
    if (!spec.name.isEmpty() && spec.name != node.name)
        return provides(node, spec.name, spec.versions);
    if (node.installed)
        return spec.versions.contains(node.installed->traits.version) ? node.present : no;
    if (!node.package)
        return unknown(node);
    const QList<Release>& releases = node.package->releases;
    Literals stretches;
    for (qsizetype start = 0, end = 0; start < releases.size(); start = end + 1) {
        for (end = start; end < releases.size() && spec.versions.contains(releases[end].version);)
            ++end;
        if (end > start)
            stretches.push_back(formula.both(node.worse[start], -node.worse[end]));
    }
    return formula.any(std::move(stretches));
}

Literal Space::hasSetting(Candidate& node, const Setting& setting) {
    if (node.installed || setting.kind != Setting::Kind::Variant) {
        const Traits traits = node.installed ? node.installed->traits : Traits();
        return traits.have(setting, universe.platform()) ? node.present : no;
    }
    if (!node.package)
        return unknown(node);
    const auto found = node.dials.find(setting.name);
    if (found == node.dials.end())
        return setting.propagates ? node.present : no;
    Dial& dial = found->second;
    Literals parts;
    for (const QString& value : setting.values)
        parts.push_back(value == u"*" ? dial.exists : valueOf(dial, value));
    for (const auto& [text, value] : dial.values) {
        if (setting.exact && !setting.values.contains(text))
            parts.push_back(-value.taken);
    }
    const Literal has = formula.all(std::move(parts));
    return setting.propagates ? formula.either(has, formula.both(node.present, -dial.exists)) : has;
}

/// Each `provides` that holds narrows the virtual's version, as in Spack.
Literal Space::provides(Candidate& node, const QString& name, const Versions& versions) {
    const std::pair<const Candidate*, QString> key(&node, name + '@' + versions.text());
    if (const Literal known = m_provided.value(key))
        return known;
    if (!node.package)
        return m_provided[key] = unknown(node);
    Literals fitting;
    Literals parts;
    for (const Provision& provision : node.package->provisions) {
        for (const SharedSpec& provided : provision.virtuals) {
            if (provided->name != name)
                continue;
            if (const Literal when = holds(node, provision.when);
                provided->versions.overlaps(versions))
                fitting.push_back(when);
            else
                parts.push_back(-when);
        }
    }
    parts.push_back(formula.any(std::move(fitting)));
    return m_provided[key] = formula.all(std::move(parts));
}

Literal Space::leadsTo(Candidate& from, Candidate& to, bool staying) {
    // Paths may run in circles here, so each gets its variable before its definition.
    std::vector<std::pair<Candidate*, Literal>> undefined;
    const auto literalFor = [&](Candidate* node) {
        Literal& known = m_paths[{&from, staying}][node];
        if (known == 0)
            undefined.emplace_back(node, known = formula.fresh());
        return known;
    };
    const Literal result = literalFor(&to);
    while (!undefined.empty()) {
        const auto [node, literal] = undefined.back();
        undefined.pop_back();
        Literals ways;
        for (const auto& [link, taken] : node->dependents) {
            if (const Literal edge = formula.both(taken, staying ? link->stays : yes); edge != no)
                ways.push_back(link->from == &from ? edge
                                                   : formula.both(edge, literalFor(link->from)));
        }
        for (const Literal way : ways)
            formula.require({-way, literal});
        formula.requireIf(literal, std::move(ways));
    }
    return result;
}

Targets Space::reached(Candidate& node, const Spec& dependency, Reading reading) {
    const auto narrowed = [&](Target target, const auto& providersOf) {
        for (const QString& name : dependency.virtuals) {
            const Targets providers = providersOf(name);
            const auto found = std::ranges::find(providers, target.to, &Target::to);
            target.taken = formula.both(target.taken, found == providers.end() ? no : found->taken);
        }
        return target;
    };
    Targets targets;
    for (const Link& link : node.links) {
        if (link.name != dependency.name && !link.isVirtual)
            continue;
        for (const Target& target : link.targets) {
            if (link.name == dependency.name || target.to->name == dependency.name)
                targets.push_back(narrowed(target, [&](const QString& name) {
                    return node.link(name) ? node.link(name)->targets : Targets();
                }));
        }
    }
    if (reading == Reading::AsDemand && !dependency.direct) {
        for (const Target& bearer : bearers(dependency.name))
            targets.push_back(
                narrowed({bearer.to, formula.both(bearer.taken, leadsTo(node, *bearer.to, true))},
                         [&](const QString& name) { return bearers(name); }));
    }
    std::erase_if(targets, [](const Target& target) { return target.taken == no; });
    return targets;
}

Literal Space::hasDependency(Candidate& node, const Spec& dependency, Reading reading) {
    if (const auto isHosts = universe.isHostCompiler(dependency))
        return *isHosts ? yes : no;
    if (!node.package)
        return unknown(node);
    if (node.installed) // What an external was built with is not known, and is taken on trust.
        return reading == Reading::AsDemand ? yes : no;
    Literals ways{dependency.when ? -satisfies(node, *dependency.when) : no};
    for (const Target& target : reached(node, dependency, reading))
        ways.push_back(formula.both(target.taken, satisfies(*target.to, dependency, reading)));
    return formula.any(std::move(ways));
}

Literal Space::satisfies(Candidate& node, const Spec& spec, Reading reading) {
    if (!spec.name.isEmpty() && spec.name != node.name && !universe.isVirtual(spec.name))
        return no;
    if (spec.isBare())
        return node.present;
    if (const Literal known = m_satisfied[reading].value({&node, &spec}))
        return known;
    Literals parts;
    bool impliesPresence = !spec.versions.isAny();
    if (impliesPresence)
        parts.push_back(hasVersion(node, spec));
    for (const Setting& setting : spec.settings) {
        const bool unset = setting.kind == Setting::Kind::Flags && reading == Reading::AsCondition;
        parts.push_back(unset ? no : hasSetting(node, setting));
        impliesPresence = true;
    }
    for (const Spec& dependency : spec.dependencies)
        parts.push_back(hasDependency(node, dependency, reading));
    parts.push_back(impliesPresence ? yes : node.present);
    return m_satisfied[reading][{&node, &spec}] = formula.all(std::move(parts));
}

Literal Space::holds(Candidate& node, const Condition& condition) {
    Literal result = condition.isEmpty() ? node.present : yes;
    for (qsizetype i = 0; i < condition.size() && result != no; ++i)
        result = formula.both(result, satisfies(node, *condition[i]));
    return result;
}

void Space::noteSetter(Candidate& node, const Spec& spec, Literal cause) {
    for (const Setting& setting : spec.settings)
        noteSetter(node, setting, cause);
    for (const Spec& dependency : spec.dependencies) {
        for (const Target& target : dependency.settings.isEmpty()
                                        ? Targets()
                                        : reached(node, dependency, Reading::AsDemand))
            noteSetter(*target.to, dependency, formula.both(cause, target.taken));
    }
}

void Space::noteSetter(Candidate& node, const Setting& setting, Literal cause, int depth) {
    constexpr int longestChain = 4;
    const auto found = node.dials.find(setting.name);
    if (found == node.dials.end() || cause == no || depth > longestChain)
        return;
    Dial& dial = found->second;
    for (const QString& value : setting.values) {
        if (valueOf(dial, value) != no)
            dial.values[value].setters.push_back(cause);
    }
    // To ask for cuda_arch=80 is to ask for the +cuda under which it exists.
    for (const Variant* variant : std::as_const(dial.definitions)) {
        for (const SharedSpec& condition : variant->when) {
            for (const Setting& needed : condition->settings)
                noteSetter(node, needed, formula.both(cause, holds(node, variant->when)),
                           depth + 1);
        }
    }
}

} // namespace cairn::spack
