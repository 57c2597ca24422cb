#pragma once

#include "core/easybuild/edit/value_editor.h"

namespace cairn::easybuild {

/// A list of strings that the form shows as a group. The list is a parameter, or a value in a
/// dictionary parameter. `KEY.N` is its Nth item, and `KEY.TEXT=auto` adds the item TEXT.
struct TextList {
    QString key; ///< `patches`, or `sanity_check_paths.files`.
    QString title;
    QString noun;

    static const QList<TextList>& all();

    QString parameter() const { return key.section('.', 0, 0); }
    OptionGroup groupIn(const ValueEditor& values) const;

    /// Adds, changes or removes an item. Removing a source or a patch also removes its checksum,
    /// and every other file keeps its own checksum.
    Result<TextEdits> edit(const ValueEditor& values, const QString& item,
                           const QString& value) const;
};

} // namespace cairn::easybuild
