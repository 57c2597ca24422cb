#pragma once

#include "core/model/recipe.h"
#include "core/spack/spec/spec.h"

namespace cairn::spack {

/// Where the user wrote a spec.
struct SpecText {
    RecipeFile file;
    Location location;
    QByteArray text;
    bool editable = false; ///< It stands there alone, and is no product of a matrix or a list.
};

struct RequestedSpec {
    enum class Kind {
        Root,
        Wherever,  ///< It holds for the package, if the graph has it.
        Somewhere, ///< The graph has such a node. It is asked for all at once, to try an option.
        Unchanged, ///< A variant keeps its value for as long as it exists.
    };

    SharedSpec spec;
    Kind kind = Kind::Root;
    SpecText source;

    bool isProbe() const { return kind == Kind::Somewhere || kind == Kind::Unchanged; }
};

using Request = QList<RequestedSpec>;

/// Something that a graph has to obey, and that can be set aside to see what stands in the way.
struct Assumption {
    enum class Kind {
        // Parts of a demand. `subject` is the Spec of the node, or the Setting.
        Presence,
        Version,
        Setting,
        // Lines of a package or of the configuration. `subject` is the Directive.
        Needs,
        Constrains,
        Conflict,
        Requirement,
        Together,
        // About `package`, and a variant, a dependency or a virtual that has this `name`.
        OnlyNeeds,
        VariantExists,
        ValueExists,
        Sticky,
        Deprecated,
        Unavailable,
        Provides,
        RootProvides,
        OneProvider,
        // About the shape of any graph.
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

/// One of the smallest parts of a demand that the user could take back.
struct UserConstraint {
    Assumption assumption;
    const RequestedSpec* requested;
    const Spec* node;
    const Setting* setting = nullptr;

    /// A root is wanted for its own sake, so only what is asked of it can be given up.
    bool isRoot() const {
        return assumption.kind == Assumption::Kind::Presence && node == &*requested->spec;
    }

    bool isDependency() const { return assumption.kind == Assumption::Kind::Presence && !isRoot(); }

    /// In the demand's text. That of a dependency takes in all that is asked of it.
    Span span() const;

    /// "+mpi", "@1.8" or "^mpich"
    QString toText() const;
};

QList<UserConstraint> constraintsOf(const RequestedSpec& requested);

/// Those of all the demands but the probes.
QList<UserConstraint> constraintsOf(const Request& request);

} // namespace cairn::spack
