#include "core/spack/config/request.h"

namespace cairn::spack {

Span Wish::span() const {
    if (setting)
        return setting->span;
    if (premise.kind == Premise::Kind::Version)
        return node->versionSpan;
    const bool alone = isRoot() || node->dependencies.isEmpty();
    return {node->span.begin, (alone ? node : &node->dependencies.last())->span.end};
}

QString Wish::toText() const {
    if (setting)
        return setting->toText();
    if (premise.kind == Premise::Kind::Version)
        return '@' + node->versions.text();
    const QString virtuals = node->virtuals.isEmpty() ? QString() : node->virtuals.join(',') + '=';
    return isRoot() ? node->name : (node->direct ? '%' : '^') + virtuals + node->name;
}

QList<Wish> wishesOf(const Demand& demand) {
    using enum Premise::Kind;
    if (demand.isProbe())
        return {{{Presence, demand.spec->name, &*demand.spec}, &demand, &*demand.spec}};
    QList<Wish> wishes;
    for (const Spec* node : demand.spec->nodes()) {
        wishes.append({{Presence, node->name, node}, &demand, node});
        if (!node->versions.isAny())
            wishes.append({{Version, node->name, node}, &demand, node});
        for (const spack::Setting& setting : node->settings)
            wishes.append({{Setting, node->name, &setting}, &demand, node, &setting});
    }
    return wishes;
}

QList<Wish> wishesOf(const Request& request) {
    QList<Wish> wishes;
    for (const Demand& demand : request) {
        if (!demand.isProbe())
            wishes += wishesOf(demand);
    }
    return wishes;
}

} // namespace cairn::spack
