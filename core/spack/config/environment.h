#pragma once

#include "core/spack/config/request.h"
#include "core/spack/config/scopes.h"
#include "core/spack/config/site.h"

namespace cairn::spack {

bool isEnvironmentFile(const RecipeFile& file);
bool isPackageFile(const RecipeFile& file);

/// What some targets ask for: specs, packages with the choices made for them, and spack.yaml files.
struct Environment {
    enum class Unify { Always, WhenPossible, Never };

    /// Roots that are solved together, after the groups that they need.
    struct Group {
        QString name;      ///< Specs in no group are in the group "default".
        QStringList needs; ///< The groups whose graphs this group reuses.
        Request request;   ///< Its roots, and the specs that hold wherever their package is.
        Site site;         ///< The stack's settings, with the group's `override`.
        Unify unify = Unify::Always;
        bool isExplicit = true; ///< False if its roots are installed as mere dependencies.
        Location location;
        ConfigNode overrides; ///< Its `override`, as it is written.
    };

    using IncludedLock = spack::IncludedLock;

    Request request;     ///< The specs of all groups. The groups share their SharedSpecs with it.
    QList<Group> groups; ///< Each comes after those that it needs.
    QList<IncludedLock> includedLocks;
    Site site;
    Unify unify = Unify::Always;
    QList<StackEntry> entries; ///< One for each item of `specs:`, or of a group's `specs:`.
    QList<IncludeFetch> remotes;
    Problems problems;

    /// From here on, the loader has the repositories that the settings name.
    static Environment of(const QList<RecipeFile>& targets, PackageLoader& loader);

    /// Each setting that holds, and the place that it comes from.
    StackConfiguration configuration() const;
};

/// The edits that take one of Environment::entries out of its stack.
Result<TextEdits> removalOfEntry(const RecipeFile& stack, qsizetype entry, PackageLoader& loader);

} // namespace cairn::spack
