#pragma once

#include "core/host/installs.h"
#include "core/host/runs.h"
#include "core/host/survey.h"
#include "core/host/transfer.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// A configured host, or `ssh://[USER@]HOST[:PORT]` with the default settings.
Result<HostSettings> hostNamed(const Configuration& configuration, const QString& name);

/// The settings with this prefix. If that replaces a prefix that the user has set, the folders and
/// the caches of that tree are dropped too, so that a trial cannot land in production.
HostSettings withPrefix(HostSettings settings, const QString& prefix);

/// Does not connect yet. Sources that the host lacks are sent from `sourcesHere`, the demo's
/// folder, and what Cairn has downloaded or been given. With no `askpass`, ssh asks in the
/// terminal.
std::shared_ptr<Host> openHost(const Snapshot& snapshot, HostSettings settings,
                               const QStringList& sourcesHere, const QString& askpass = {});

/// The facts of this machine, as far as reading recipes needs them. This is quicker than asking a
/// Host for its profile, and starts no process if there plainly is no eb.
Result<HostFacts> factsHere(const Snapshot& snapshot, const HostSettings& local);

/// True if the host has hooks, so that only resolveOn() gives the right graph.
bool hostChangesGraphs(const HostFacts& facts);

/// The names that the host's modules have in a flat tree, as Recipe::module has them. In a
/// hierarchy, such a name comes from the recipe that the install keeps.
Result<QSet<QString>> installedModules(Host& host);

/// What makes a host install where its eb does.
struct TreeOfEb {
    Settings settings; ///< By HostField::key.
    QString summary;
};
Result<TreeOfEb> treeOfEb(Host& host);

/// The host's modules, each with the files that have changed in the repositories since.
Result<QList<InstalledModule>> compareInstalled(Host& host, const Snapshot& snapshot);

/// Software that a host has by itself.
struct HostSoftware {
    QString name;
    QString version;
    QString prefix;

    /// As the option `externalKey` takes it.
    QString toValue() const { return version + " in " + prefix; }
};

/// Looks for the software of a recipe among the host's programs, libraries and system packages.
Result<QList<HostSoftware>> findOnHost(Host& host, const Snapshot& snapshot,
                                       const RecipeFile& recipe);

/// The same for several names. It runs none of their programs, so a version may be empty.
Result<QList<HostSoftware>> lookUpOnHost(Host& host, const QStringList& names);

/// A sentence that says where the host has this software, or that it was not found.
QString describeCopies(const QString& software, const QList<HostSoftware>& found,
                       const QString& host);

/// True if the stack records the version and the prefix of what it takes from the host. It fails
/// if the stack cannot take this recipe from the host.
Result<bool> externalNeedsPlace(const Snapshot& snapshot, const Selection& selection);

/// The compilers and the C library that were found when the host first answered.
QList<HostSoftware> compilersIn(const HostFacts& facts);

/// Looks the host and its eb over afresh.
Result<HostReport> testHost(Host& host);

/// The configuration with the host's setting changed. `answer` is the user's, if they were asked.
Result<Configuration> withChange(const Configuration& configuration, const SettingChange& change,
                                 const QString& answer);

} // namespace cairn
