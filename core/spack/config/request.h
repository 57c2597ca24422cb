#pragma once

#include "core/model/recipe.h"
#include "core/spack/spec/spec.h"

namespace cairn::spack {

/// A SpecText records where the user wrote a spec, so that a problem can point there.
struct SpecText {
    RecipeFile file;
    Location location;
    QByteArray text;
    bool editable = false; ///< The spec is written out, not produced by a matrix or a list.
};

/// A RequestedSpec is one spec of a request, with the way in which it binds the graph.
struct RequestedSpec {
    enum class Kind {
        Root,
        Wherever,  ///< The spec holds for each node of its package, if the graph has any.
        Somewhere, ///< Some node of the graph satisfies the spec.
        Unchanged, ///< The spec's one variant has the given value wherever the variant exists.
    };

    SharedSpec spec;
    Kind kind = Kind::Root;
    SpecText source;
    QString lockedHash; ///< If this is set, a lock holds the root at the node with this hash.

    /// A probe is Cairn's own question, such as whether a value in the form is possible. One
    /// assumption switches the whole of its spec on or off.
    bool isProbe() const { return kind == Kind::Somewhere || kind == Kind::Unchanged; }
};

using Request = QList<RequestedSpec>;

/// Returns the request as it is once the user asks to solve again.
Request unlocked(Request request);

/// An Assumption names a constraint that a graph must obey. To explain a refusal, the solver gives
/// each assumption a selector literal, so that the constraint can be switched off. Assumptions are
/// compared by the address in `subject`, so specs and packages must not move during a solve.
struct Assumption {
    enum class Kind {
        // These are parts of a requested spec. `subject` is the node's Spec, or the Setting.
        Presence,
        Version,
        Hash,
        Setting,
        // These are lines of a package or of the configuration. `subject` is the Directive. A
        // depends_on line has two parts: Needs adds the edge, and Constrains restricts its target.
        Needs,
        Constrains,
        Conflict,
        Requirement,
        Together,
        // These are about `package`, and about the variant, value, dependency or virtual in `name`.
        // OnlyNeeds forbids an edge that no depends_on line asks for.
        OnlyNeeds,
        VariantExists,
        ValueExists,
        Sticky,
        Deprecated,
        Unavailable,
        Provides,
        RootProvides,
        OneProvider,
        // These are about targets and compilers. `package` names a package or a fixed node, and
        // `name` names a dependency, a target or a language.
        RunsCode,
        CompilerTarget,
        NoNewerCompiler,
        NoMixing,
        // A fixed node needs what it was built with, and a lock holds a root.
        Fixed,
        Locked,
        // These are about the structure of any graph.
        OneNode,
        Acyclic,
        Unified,
    };

    Kind kind;
    QString package;
    const void* subject = nullptr;
    QString name;

    bool isUserConstraint() const { return kind <= Kind::Setting; }
    bool operator==(const Assumption&) const = default;
};

using Assumptions = QList<Assumption>;

inline size_t qHash(const Assumption& assumption, size_t seed = 0) {
    return qHashMulti(seed, static_cast<int>(assumption.kind), assumption.package,
                      assumption.subject, assumption.name);
}

/// A UserConstraint is a smallest part of a requested spec that the user could remove: a node, its
/// versions, its hash or one setting. It points into the Request.
struct UserConstraint {
    Assumption assumption;
    const RequestedSpec* requested;
    const Spec* node;
    const Setting* setting = nullptr;

    /// Tells whether this is the presence of the spec's first node, which no fix may remove.
    bool isRoot() const {
        return assumption.kind == Assumption::Kind::Presence && node == &*requested->spec;
    }

    bool isDependency() const { return assumption.kind == Assumption::Kind::Presence && !isRoot(); }

    /// Returns the place in the spec's text. A dependency's span covers its versions, its settings
    /// and its own dependencies.
    Span span() const;

    /// Returns the constraint in spec syntax, such as "+mpi", "@1.8" or "^mpich".
    QString toText() const;
};

QList<UserConstraint> constraintsOf(const RequestedSpec& requested);

/// Returns the constraints of all the requested specs except the probes.
QList<UserConstraint> constraintsOf(const Request& request);

} // namespace cairn::spack
