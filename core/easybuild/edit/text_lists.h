#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A parameter that is a list of texts, or such a list in a dictionary, as a group of the form.
/// `KEY.N` is its Nth item, and `KEY.TEXT=auto` adds one.
struct TextList {
    QString key; ///< `patches`, or `sanity_check_paths.files`.
    QString title;
    QString noun;

    static const QList<TextList>& all();

    OptionGroup groupIn(const Easyconfig& recipe, EasyconfigLoader& loader) const;

    /// A source or a patch takes its checksum along when it goes, and moves no other's.
    Result<TextEdits> edit(const QString& item, const QString& value, const Easyconfig& recipe,
                           EasyconfigLoader& loader) const;
};

} // namespace cairn::easybuild
