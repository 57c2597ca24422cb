#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;

/// A variant exists exactly when the condition of some definition holds. The last such definition
/// is in force.
void encodeExistence(GraphVariables& variables, Candidate& node, const QString& name,
                     VariantVars& variantVars) {
    Formula& formula = variables.formula;
    Literals whens;
    for (const Variant* variant : std::as_const(variantVars.definitions)) {
        whens.push_back(variables.holds(node, variant->when));
        // A value's condition may be the first to mention a value of another variant. Encoding it
        // now makes that variable before encodeValues() lists the values.
        for (const Variant::Value& value : variant->values)
            variables.holds(node, value.when);
    }
    Literal later = no;
    variantVars.inForce.resize(whens.size());
    for (size_t i = whens.size(); i-- > 0; later = formula.either(later, whens[i]))
        variantVars.inForce[i] = formula.both(whens[i], -later);
    if (variantVars.exists == node.present)
        return;
    formula.require({-later, variantVars.exists});
    formula.require({-variantVars.exists, node.present});
    formula.require({-variables.literalOf({Kind::VariantExists, node.name, nullptr, name}),
                     -variantVars.exists, later});
}

/// The values of a multi-valued variant all come from one of its disjoint sets. The value "none"
/// excludes all others.
void encodeSets(Formula& formula, const Variant& variant, Literal inForce,
                const VariantVars& variantVars) {
    std::map<int, Literals> sets;
    for (const auto& [text, value] : variantVars.values)
        sets[variant.setOf(text)].push_back(value.taken);
    if (sets.size() < 2)
        return;
    Literals used;
    for (auto& [number, members] : sets)
        used.push_back(formula.any(std::move(members)));
    formula.atMostOne(used, inForce);
}

/// While a definition is in force, a value may be taken only if the definition allows it and the
/// value's condition holds. A sticky variant keeps its defaults unless some spec sets the variant.
void encodeDefinition(GraphVariables& variables, Candidate& node, const Variant& variant,
                      Literal inForce, const VariantVars& variantVars) {
    Formula& formula = variables.formula;
    Literals setters;
    for (const auto& [text, value] : variantVars.values) {
        setters.insert(setters.end(), value.setters.begin(), value.setters.end());
        Literals allowed;
        for (const Variant::Value& listed : variant.values) {
            if (listed.text == text)
                allowed.push_back(variables.holds(node, listed.when));
        }
        if (std::ranges::contains(allowed, node.present) ||
            (allowed.empty() && variant.allows(text)))
            continue;
        allowed.insert(
            allowed.end(),
            {-value.taken, -variables.literalOf({Kind::ValueExists, node.name, &variant, text})});
        formula.requireIf(inForce, std::move(allowed));
    }
    if (variant.multi)
        encodeSets(formula, variant, inForce, variantVars);
    if (!variant.sticky)
        return;
    for (const QString& text : variant.defaults) {
        Literals clause = setters;
        clause.insert(clause.end(), {variantVars.values.at(text).taken,
                                     -variables.literalOf({Kind::Sticky, node.name, &variant})});
        formula.requireIf(inForce, std::move(clause));
    }
}

/// A variant has a value exactly when it exists. It has at most one value, unless a multi-valued
/// definition is in force. Beside propagated values, it has only those that a spec asks for.
void encodeValues(GraphVariables& variables, Candidate& node, const VariantVars& variantVars) {
    Formula& formula = variables.formula;
    Literals taken;
    for (const auto& [text, value] : variantVars.values) {
        taken.push_back(value.taken);
        formula.require({-value.taken, variantVars.exists});
    }
    for (const auto& [cause, values] : variantVars.propagated) {
        for (const auto& [text, value] : variantVars.values) {
            if (!values.contains(text))
                formula.requireIf(formula.both(cause, value.taken), value.setters);
        }
    }
    Literals several;
    for (qsizetype i = 0; i < variantVars.definitions.size(); ++i) {
        const Variant& variant = *variantVars.definitions[i];
        if (variantVars.inForce[i] != no)
            encodeDefinition(variables, node, variant, variantVars.inForce[i], variantVars);
        several.push_back(variant.multi ? variantVars.inForce[i] : no);
    }
    if (!std::ranges::all_of(variantVars.definitions, &Variant::multi))
        formula.atMostOne(taken, -formula.any(std::move(several)));
    formula.requireIf(variantVars.exists, std::move(taken));
}

} // namespace

void encodeVariants(GraphVariables& variables) {
    for (Candidate& node : variables.candidates) {
        for (auto& [name, variantVars] : node.variantsByName)
            encodeExistence(variables, node, name, variantVars);
    }
    for (Candidate& node : variables.candidates) {
        for (const auto& [name, variantVars] : node.variantsByName)
            encodeValues(variables, node, variantVars);
    }
}

} // namespace cairn::spack
