// core/easybuild/edit: supports editing an easyconfig, with the form, completion, hover text and
// summaries. The recipe's text is the only state: the form is derived from the text, and a change
// to an option is returned as TextEdits for the caller to apply. An edit is refused if it would
// have to rewrite a value that the recipe's own code computes.
#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// The options of an easyconfig, with what the repositories hold as their choices.
Result<Form> formOf(const Easyconfig& recipe, EasyconfigLoader& loader);

/// The edits for one KEY=VALUE. docs/commands.md lists the keys.
Result<TextEdits> editOption(const Easyconfig& recipe, const QString& key, const QString& value,
                             EasyconfigLoader& loader);

} // namespace cairn::easybuild
