// These members of GraphVariables turn specs and conditions into literals.
#include "core/base/lists.h"
#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// Returns a free literal that implies only presence. Nothing is known of a candidate that has no
/// package, so the solver may choose whether the candidate satisfies a constraint.
Literal GraphVariables::unknown(const Candidate& node) {
    const Literal guess = formula.fresh();
    formula.require({-guess, node.present});
    return guess;
}

Literal GraphVariables::valueOf(VariantVars& variantVars, const QString& value) {
    if (const auto known = variantVars.values.find(value); known != variantVars.values.end())
        return known->second.taken;
    const auto allows = [&](const Variant* variant) { return variant->allows(value); };
    if (std::ranges::none_of(variantVars.definitions, allows))
        return no;
    return variantVars.values[value].taken = formula.fresh();
}

/// Each run of consecutive releases that match is an interval of the order encoding. If the spec
/// names a virtual, the versions are those of the virtual.
Literal GraphVariables::hasVersion(Candidate& node, const Spec& spec) {
    if (spec.versions.isAny())
        return node.present;
    if (!spec.name.isEmpty() && spec.name != node.name)
        return provides(node, spec.name, spec.versions);
    if (node.fixed)
        return spec.versions.contains(node.fixed->attributes.version) ? node.present : no;
    if (!node.package)
        return unknown(node);
    const QList<Release>& releases = node.package->releases;
    Literals stretches;
    for (qsizetype start = 0, end = 0; start < releases.size(); start = end + 1) {
        for (end = start; end < releases.size() && spec.versions.contains(releases[end].version);)
            ++end;
        if (end > start)
            stretches.push_back(formula.both(node.versionOrder[start], -node.versionOrder[end]));
    }
    return formula.any(std::move(stretches));
}

Literal GraphVariables::hasHash(Candidate& node, const QString& hash) {
    if (!node.package)
        return unknown(node);
    const Prebuilt* prebuilt = node.fixed ? node.fixed->prebuilt : nullptr;
    return prebuilt && prebuilt->hash.startsWith(hash) ? node.present : no;
}

Literal GraphVariables::hasPlatform(const Candidate& node, const Setting& setting) {
    const auto anyOf = [&](const ValueVars& values, const auto& fits) {
        Literals fitting;
        for (const ValueVar& one : values) {
            if (fits(one.value))
                fitting.push_back(one.taken);
        }
        return fitting.size() == values.size() ? node.present : formula.any(std::move(fitting));
    };
    const Literal os =
        anyOf(node.systems, [&](const QString& name) { return Platform{name, {}}.hasOs(setting); });
    const Literal target = anyOf(
        node.targets, [&](const QString& name) { return Platform{{}, name}.hasTarget(setting); });
    return formula.both(os, target);
}

/// A build can be given any compiler flags and any source.
Literal GraphVariables::hasSetting(Candidate& node, const Setting& setting) {
    if (node.fixed)
        return node.fixed->has(setting) ? node.present : no;
    if (setting.kind == Setting::Kind::Flags || setting.kind == Setting::Kind::Source)
        return node.present;
    if (!node.package)
        return unknown(node);
    if (setting.kind == Setting::Kind::Platform)
        return hasPlatform(node, setting);
    const auto found = node.variantsByName.find(setting.name);
    if (found == node.variantsByName.end())
        return setting.propagates ? node.present : no;
    VariantVars& variantVars = found->second;
    Literals parts;
    for (const QString& value : setting.values)
        parts.push_back(value == u"*" ? variantVars.exists : valueOf(variantVars, value));
    for (const auto& [text, value] : variantVars.values) {
        if (setting.exact && !setting.values.contains(text))
            parts.push_back(-value.taken);
    }
    const Literal has = formula.all(std::move(parts));
    return setting.propagates ? formula.either(has, formula.both(node.present, -variantVars.exists))
                              : has;
}

/// As in Spack, each `provides` line that applies narrows the virtual's version. So some line must
/// apply and overlap `versions`, and no line that misses `versions` may apply.
Literal GraphVariables::provides(Candidate& node, const QString& name, const Versions& versions) {
    const std::pair<const Candidate*, QString> key(&node, name + '@' + versions.text());
    if (const Literal known = m_provided.value(key))
        return known;
    if (!node.package)
        return m_provided[key] = unknown(node);
    Literals fitting;
    Literals parts;
    for (const ProvidesDirective& provision : node.package->provisions) {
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

/// A path to a node exists exactly when a taken edge enters it from `from`, or from a node that has
/// a path. On a cycle these literals can support each other; grounding.h rules that out.
Literal GraphVariables::leadsTo(Candidate& from, Candidate& to, bool linkOrRunOnly) {
    // Candidates may form cycles, so each path gets its variable before its definition.
    std::vector<std::pair<Candidate*, Literal>> undefined;
    const auto literalFor = [&](Candidate* node) {
        Literal& known = m_paths[{&from, linkOrRunOnly}][node];
        if (known == 0)
            undefined.emplace_back(node, known = formula.fresh());
        return known;
    };
    const Literal result = literalFor(&to);
    while (!undefined.empty()) {
        const auto [node, literal] = undefined.back();
        undefined.pop_back();
        Literals ways;
        for (const auto& [needed, taken] : node->dependents) {
            if (const Literal edge = formula.both(taken, linkOrRunOnly ? needed->linkOrRun : yes);
                edge != no)
                ways.push_back(
                    needed->from == &from ? edge : formula.both(edge, literalFor(needed->from)));
        }
        for (const Literal way : ways)
            formula.require({-way, literal});
        formula.requireIf(literal, std::move(ways));
    }
    return result;
}

/// An edge has a type exactly when a line with that type applies. The variable is made before its
/// definition, because the condition of a line may ask about the same edge.
Literal GraphVariables::hasUse(const DependencyVars& needed, Use use) {
    const auto [entry, isNew] = m_uses.try_emplace({&needed, use});
    if (!isNew)
        return entry->second;
    const Literal has = entry->second = formula.fresh();
    Literals causes;
    for (const Dependency* line : needed.lines) {
        if (line->uses.testFlag(use)) {
            causes.push_back(holds(*needed.from, line->when));
            formula.require({-causes.back(), has});
        }
    }
    formula.requireIf(has, std::move(causes));
    return has;
}

/// This is Spec::allowsEdge as a literal. A fixed node's edges come from no line, so their types
/// are looked up.
Literal GraphVariables::allowsEdge(const Spec& dependency, const DependencyVars& needed) {
    if (dependency.takesEitherUse())
        return needed.linkOrRun;
    if (const FixedNode* fixed = needed.from->fixed) {
        const auto fits = [&](const FixedEdge& edge) {
            return edge.to == needed.targets.front().to->fixed && dependency.allowsEdge(edge.uses);
        };
        return std::ranges::any_of(fixed->edges, fits) ? yes : no;
    }
    Literal all = yes;
    for (const Use use : {Use::Build, Use::Link, Use::Run}) {
        if (dependency.uses.testFlag(use))
            all = formula.both(all, hasUse(needed, use));
    }
    return all;
}

Literal GraphVariables::isLinkedOrRunBelow(Candidate& node, Candidate& below,
                                           const Spec& dependency) {
    if (!dependency.uses)
        return leadsTo(node, below, true);
    Literals ways;
    for (const auto& [needed, taken] : below.dependents)
        ways.push_back(formula.all({taken, needed->linkOrRun, allowsEdge(dependency, *needed),
                                    leadsTo(node, *needed->from, true)}));
    return formula.any(std::move(ways));
}

EdgeVars GraphVariables::reached(Candidate& node, const Spec& dependency, Reading reading) {
    const auto narrowed = [&](EdgeVar target, const auto& providersOf) {
        for (const QString& name : dependency.virtuals) {
            const EdgeVars providers = providersOf(name);
            const auto found = std::ranges::find(providers, target.to, &EdgeVar::to);
            target.taken = formula.both(target.taken, found == providers.end() ? no : found->taken);
        }
        return target;
    };
    EdgeVars targets;
    for (const DependencyVars& needed : node.dependencies) {
        if (needed.name != dependency.name && !needed.isVirtual)
            continue;
        for (EdgeVar target : needed.targets) {
            if (needed.name != dependency.name && target.to->name != dependency.name)
                continue;
            if (dependency.uses)
                target.taken = formula.both(target.taken, allowsEdge(dependency, needed));
            targets.push_back(narrowed(target, [&](const QString& name) {
                return node.dependencyOn(name) ? node.dependencyOn(name)->targets : EdgeVars();
            }));
        }
    }
    if (reading == Reading::AsRequest && !dependency.direct) {
        for (const auto& [below, taken] : candidatesFor(dependency.name))
            targets.push_back(
                narrowed({below, formula.both(taken, isLinkedOrRunBelow(node, *below, dependency))},
                         [&](const QString& name) { return candidatesFor(name); }));
    }
    std::erase_if(targets, [](const EdgeVar& target) { return target.taken == no; });
    return targets;
}

Literal GraphVariables::hasDependency(Candidate& node, const Spec& dependency, Reading reading) {
    if (const auto isHosts = sitePackages.isHostCompiler(dependency))
        return *isHosts ? yes : no;
    if (!node.package)
        return unknown(node);
    if (node.fixed) {
        const bool demanded = reading == Reading::AsRequest;
        return sitePackages.fixedNodes().hasDependency(*node.fixed, dependency, demanded) ? yes
                                                                                          : no;
    }
    Literals ways{dependency.when ? -satisfies(node, *dependency.when) : no};
    for (const EdgeVar& target : reached(node, dependency, reading))
        ways.push_back(formula.both(target.taken, satisfies(*target.to, dependency, reading)));
    return formula.any(std::move(ways));
}

Literal GraphVariables::satisfies(Candidate& node, const Spec& spec, Reading reading) {
    if (!spec.name.isEmpty() && spec.name != node.name && !sitePackages.isVirtual(spec.name))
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
    if (!spec.hash.isEmpty())
        parts.push_back(hasHash(node, spec.hash));
    for (const Spec& dependency : spec.dependencies)
        parts.push_back(hasDependency(node, dependency, reading));
    parts.push_back(impliesPresence ? yes : node.present);
    return m_satisfied[reading][{&node, &spec}] = formula.all(std::move(parts));
}

Literal GraphVariables::holds(Candidate& node, const Condition& condition) {
    Literal result = condition.isEmpty() ? node.present : yes;
    for (qsizetype i = 0; i < condition.size() && result != no; ++i)
        result = formula.both(result, satisfies(node, *condition[i]));
    return result;
}

void GraphVariables::noteSetter(Candidate& node, const Spec& spec, Literal cause) {
    for (const Setting& setting : spec.settings)
        noteSetter(node, setting, cause);
    for (const Spec& dependency : spec.dependencies) {
        if (dependency.settings.isEmpty())
            continue;
        for (const EdgeVar& target : reached(node, dependency, Reading::AsRequest))
            noteSetter(*target.to, dependency, formula.both(cause, target.taken));
    }
}

void GraphVariables::noteSetter(Candidate& node, const Setting& setting, Literal cause, int depth) {
    constexpr int longestChain = 4;
    const auto found = node.variantsByName.find(setting.name);
    if (found == node.variantsByName.end() || cause == no || depth > longestChain)
        return;
    VariantVars& variantVars = found->second;
    for (const QString& value : setting.values) {
        if (valueOf(variantVars, value) != no)
            variantVars.values[value].setters.push_back(cause);
    }
    // A request for cuda_arch=80 also asks for +cuda, the condition under which cuda_arch exists.
    for (const Variant* variant : std::as_const(variantVars.definitions)) {
        for (const SharedSpec& condition : variant->when) {
            for (const Setting& needed : condition->settings)
                noteSetter(node, needed, formula.both(cause, holds(node, variant->when)),
                           depth + 1);
        }
    }
}

} // namespace cairn::spack
