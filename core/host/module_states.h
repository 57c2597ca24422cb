#pragma once

#include "core/host/host.h"

namespace cairn {

/// A change in how users see an install.
enum class ModuleChange { Default, UndoDefault, Hide, Unhide, Deprecate, UndoDeprecation };

struct ChangedModules {
    QString entry;  ///< Of the history. Empty if the modules were already so.
    QString remark; ///< What has failed afterwards, such as `after_install`.
};

/// Changes all of the modules or none. `message` is what a deprecation tells users, if anything.
Result<ChangedModules> changeModules(Host& host, const QStringList& modules, ModuleChange change,
                                     const QString& message = {});

} // namespace cairn
