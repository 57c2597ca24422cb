#pragma once

#include "core/spack/build/host_spack.h"
#include "core/spack/build/solved_stack.h"
#include "core/spack/build/stores.h"

namespace cairn::spack {

/// Where Spack puts a stack on a host. A trial must not land in production, so a store, a view or
/// a tree of modules goes where the configuration says only if the host has adopted that folder.
/// All else goes under the host's prefix.
struct Locations {
    struct ModuleSet {
        QString name;
        QString kind;        ///< "tcl" or "lmod"
        QString root;        ///< The top of its tree.
        bool hasArchFolders; ///< The tree has a folder for each platform.
    };

    QString store;
    bool hasOtherStores = false; ///< Others below the prefix have become its upstreams.
    QString environment;         ///< The folder that keeps the stack as a Spack environment.
    QList<ModuleSet> moduleSets;
    QStringList pushes;   ///< The mirrors that the last job pushes to.
    QJsonObject settings; ///< The stack's install settings, with these places and no autopush.
    Problems problems;    ///< What the configuration asks for, and the host has not adopted.

    static Locations of(const SolvedStack& stack, const HostSettings& host, const HostSpack& spack,
                        const Stores& stores);

    /// True for the store that Spack writes to.
    bool isStore(const Store& other) const;

    /// The command that brings the stack's modules into view, or else the stack itself.
    QString usage(const Platform& platform) const;
};

/// Says that the stack's `install_tree` is not the folder `used`, with the fix that adopts it.
Problems unadoptedInstallTree(const Site& site, const QString& used, const HostSettings& host);

} // namespace cairn::spack
