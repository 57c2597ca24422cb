#include "core/spack/config/request.h"

namespace cairn::spack {

Request unlocked(Request request) {
    for (RequestedSpec& requested : request)
        requested.lockedHash.clear();
    return request;
}

Span UserConstraint::span() const {
    if (setting)
        return setting->span;
    if (assumption.kind == Assumption::Kind::Version)
        return node->versionSpan;
    if (assumption.kind == Assumption::Kind::Hash)
        return node->hashSpan;
    const bool alone = isRoot() || node->dependencies.isEmpty();
    return {node->span.begin, (alone ? node : &node->dependencies.last())->span.end};
}

QString UserConstraint::toText() const {
    if (setting)
        return setting->toText();
    if (assumption.kind == Assumption::Kind::Version)
        return '@' + node->versions.text();
    if (assumption.kind == Assumption::Kind::Hash)
        return '/' + node->hash;
    const QString virtuals = node->virtuals.isEmpty() ? QString() : node->virtuals.join(',') + '=';
    return isRoot() ? node->name : (node->direct ? '%' : '^') + virtuals + node->name;
}

QList<UserConstraint> constraintsOf(const RequestedSpec& requested) {
    using enum Assumption::Kind;
    if (requested.isProbe())
        return {{{Presence, requested.spec->name, &*requested.spec}, &requested, &*requested.spec}};
    QList<UserConstraint> constraints;
    for (const Spec* node : requested.spec->nodes()) {
        constraints.append({{Presence, node->name, node}, &requested, node});
        if (!node->versions.isAny())
            constraints.append({{Version, node->name, node}, &requested, node});
        if (!node->hash.isEmpty())
            constraints.append({{Hash, node->name, node}, &requested, node});
        for (const spack::Setting& setting : node->settings)
            constraints.append({{Setting, node->name, &setting}, &requested, node, &setting});
    }
    return constraints;
}

QList<UserConstraint> constraintsOf(const Request& request) {
    QList<UserConstraint> constraints;
    for (const RequestedSpec& requested : request) {
        if (!requested.isProbe())
            constraints += constraintsOf(requested);
    }
    return constraints;
}

} // namespace cairn::spack
