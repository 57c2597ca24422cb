#pragma once

#include "core/model/host_settings.h"

namespace cairn {

/// Fixes that change the host or Cairn's own set-up, each with its command line.

/// With a `question`, the user is asked for the value, and `value` is an example.
Fix settingFix(const QString& title, const HostSettings& host, const QString& key,
               const QString& value, const QString& question = {});

Fix toolFix(const QString& title, const QString& tool);

Fix manualFix(const QString& title, const QString& command);

/// Returns a fix that installs one of these packages on a host. The list is empty for an unknown
/// package manager.
QList<Fix> packageFixes(const QStringList& choices, const QString& packageManager);

} // namespace cairn
