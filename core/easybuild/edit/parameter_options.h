#pragma once

#include "core/easybuild/edit/value_editor.h"

namespace cairn::easybuild {

/// The options of a parameter that has no group of its own. There is one, unless `+=` builds the
/// value up. Each piece is then an option, whose key is `NAME.N`.
QList<Option> optionsOfParameter(const ValueEditor& values, const QString& parameter,
                                 const QString& label);

/// The parameters that the recipe sets, except those in `shown`, and the list of all that it may
/// add. `parameters.NAME=auto` adds a parameter.
OptionGroup otherParameters(const ValueEditor& values, const QStringList& shown);

/// `key` is `NAME`, `NAME.N` or `parameters.NAME`.
Result<TextEdits> editParameter(const ValueEditor& values, const QString& key,
                                const QString& value);

/// A dictionary that the form shows as a group. The key of an entry is `PARAMETER.NAME`.
struct DictionaryGroup {
    QString parameter;
    QString title;
    QString addHint;
    bool isUsual = false; ///< The form has the group even if the recipe does not set it.

    static const QList<DictionaryGroup>& all();

    OptionGroup groupIn(const ValueEditor& values) const;
    Result<TextEdits> edit(const ValueEditor& values, const QString& name,
                           const QString& value) const;
};

} // namespace cairn::easybuild
