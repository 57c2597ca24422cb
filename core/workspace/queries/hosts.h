#pragma once

#include "core/host/installs.h"
#include "core/host/runs.h"
#include "core/host/survey.h"
#include "core/host/transfer.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// A configured host, or `ssh://[USER@]HOST[:PORT]` with the default settings.
Result<HostSettings> hostNamed(const Configuration& configuration, const QString& name);

/// Does not connect yet. Sources that the host lacks are sent from `sourcesHere`, the demo's
/// folder, and what Cairn has downloaded or been given. With no `askpass`, ssh asks in the
/// terminal.
std::shared_ptr<Host> openHost(const Snapshot& snapshot, HostSettings settings,
                               const QStringList& sourcesHere, const QString& askpass = {});

/// The settings of this machine's eb. Starts nothing if there plainly is none.
Result<SiteEasyBuild> easyBuildHere(const Snapshot& snapshot, const HostSettings& local);

/// A host's stored settings, changed to install where its eb does.
Result<HostSettings> adoptTreeOfEb(Host& host, const HostSettings& stored);

/// The host's modules, each with the files that have changed in the repositories since.
Result<QList<InstalledModule>> compareInstalled(Host& host, const Snapshot& snapshot);

/// Looks the host and its eb over afresh.
Result<HostReport> testHost(Host& host);

/// The configuration with the host's setting changed. `answer` is the user's, if they were asked.
Result<Configuration> withChange(const Configuration& configuration, const SettingChange& change,
                                 const QString& answer);

} // namespace cairn
