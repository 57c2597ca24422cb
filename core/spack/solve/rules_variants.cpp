#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Premise::Kind;

void encodeExistence(Space& space, Candidate& node, const QString& name, Dial& dial) {
    Formula& formula = space.formula;
    Literals whens;
    for (const Variant* variant : std::as_const(dial.definitions)) {
        whens.push_back(space.holds(node, variant->when));
        for (const Variant::Value& value : variant->values)
            space.holds(node, value.when); // It may be the first to mention a value of another.
    }
    Literal later = no;
    dial.inForce.resize(whens.size());
    for (size_t i = whens.size(); i-- > 0; later = formula.either(later, whens[i]))
        dial.inForce[i] = formula.both(whens[i], -later);
    if (dial.exists == node.present)
        return;
    formula.require({-later, dial.exists});
    formula.require({-dial.exists, node.present});
    formula.require(
        {-space.literalOf({Kind::VariantExists, node.name, nullptr, name}), -dial.exists, later});
}

/// No two values of different sets, and no other value beside "none".
void encodeSets(Formula& formula, const Variant& variant, Literal inForce, const Dial& dial) {
    std::map<int, Literals> sets;
    for (const auto& [text, value] : dial.values)
        sets[variant.setOf(text)].push_back(value.taken);
    if (sets.size() < 2)
        return;
    Literals used;
    for (auto& [number, members] : sets)
        used.push_back(formula.any(std::move(members)));
    formula.atMostOne(used, inForce);
}

void encodeDefinition(Space& space, Candidate& node, const Variant& variant, Literal inForce,
                      const Dial& dial) {
    Formula& formula = space.formula;
    Literals setters;
    for (const auto& [text, value] : dial.values) {
        setters.insert(setters.end(), value.setters.begin(), value.setters.end());
        Literals allowed;
        for (const Variant::Value& listed : variant.values) {
            if (listed.text == text)
                allowed.push_back(space.holds(node, listed.when));
        }
        if (std::ranges::contains(allowed, node.present) ||
            (allowed.empty() && variant.allows(text)))
            continue;
        allowed.insert(allowed.end(), {-value.taken, -space.literalOf({Kind::ValueExists, node.name,
                                                                       &variant, text})});
        formula.requireIf(inForce, std::move(allowed));
    }
    if (variant.multi)
        encodeSets(formula, variant, inForce, dial);
    for (const QString& text : variant.sticky ? variant.defaults : QStringList()) {
        Literals clause = setters;
        clause.insert(clause.end(), {dial.values.at(text).taken,
                                     -space.literalOf({Kind::Sticky, node.name, &variant})});
        formula.requireIf(inForce, std::move(clause));
    }
}

void encodeValues(Space& space, Candidate& node, const Dial& dial) {
    Formula& formula = space.formula;
    Literals taken;
    for (const auto& [text, value] : dial.values) {
        taken.push_back(value.taken);
        formula.require({-value.taken, dial.exists});
    }
    Literals several;
    for (qsizetype i = 0; i < dial.definitions.size(); ++i) {
        const Variant& variant = *dial.definitions[i];
        if (dial.inForce[i] != no)
            encodeDefinition(space, node, variant, dial.inForce[i], dial);
        several.push_back(variant.multi ? dial.inForce[i] : no);
    }
    if (!std::ranges::all_of(dial.definitions, &Variant::multi))
        formula.atMostOne(taken, -formula.any(std::move(several)));
    formula.requireIf(dial.exists, std::move(taken));
}

} // namespace

void encodeVariants(Space& space) {
    for (Candidate& node : space.candidates) {
        for (auto& [name, dial] : node.dials)
            encodeExistence(space, node, name, dial);
    }
    for (Candidate& node : space.candidates) {
        for (const auto& [name, dial] : node.dials)
            encodeValues(space, node, dial);
    }
}

} // namespace cairn::spack
