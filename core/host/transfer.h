#pragma once

#include "core/host/host.h"
#include "core/plan/plan.h"

namespace cairn {

/// Pins each source that has no checksum to the file that the user has supplied for it, or to what
/// a checksums.json in a source folder says. A file on this machine comes before one on the host.
Result<> identifySources(Host& host, const QList<Job*>& jobs);

/// Pins each source that is a branch or a tag to its commit. This asks their servers.
Result<> resolveRevisions(Host& here, const QList<Job*>& jobs);

/// Looks for the plan's sources on the host and then here. It notes those that have to be sent,
/// and refuses for those that can be neither found nor downloaded, or are the wrong file.
Result<> locateSources(Host& host, Plan& plan, const QString& packageManager);

/// The sources that do not travel with their jobs. Each is listed once.
QList<Source> sourcesOutside(const QList<const Job*>& jobs,
                             bool (*isWanted)(const Source&) = nullptr);

/// Puts a verified copy of a source into a folder of this machine, where a host that has that as a
/// source folder finds it. With no folder, it goes where Cairn keeps downloads. Returns its path.
Result<QString> gatherSource(Host& here, const Source& source, const QString& folder);

/// Downloads here what a host with no network cannot, and sends it all.
Result<> sendSources(Host& host, const Plan& plan);

/// The SHA-256 of a source: the one here, or else the one on `host`, or else a download to here.
Result<QString> digestOf(const Source& source, Host& here, Host* host);

/// Checks a file that the admin has fetched by hand, and keeps a copy where plans will find it.
Result<> provideSource(Host& host, const Source& source, const QString& path);

} // namespace cairn
