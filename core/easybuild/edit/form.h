#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// The options of an easyconfig, with what the repositories hold as their choices.
Result<Form> formOf(const Easyconfig& recipe, EasyconfigLoader& loader);

/// The edits for one KEY=VALUE. docs/commands.md lists the keys.
Result<TextEdits> editOption(const Easyconfig& recipe, const QString& key, const QString& value,
                             EasyconfigLoader& loader);

} // namespace cairn::easybuild
