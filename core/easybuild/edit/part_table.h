#pragma once

#include "core/easybuild/edit/value_editor.h"

namespace cairn::easybuild {

/// A list of extensions or of components, which the form shows as a table. A row has the cells
/// `name`, `version` and `checksum`. Its details are the part's options, and `checksum2` and so on
/// for its further files. A key names a row by its position from 1, or by its name.
struct PartTable {
    QString parameter;
    QString title;
    QString addHint;

    static const QList<PartTable>& all();

    OptionGroup groupIn(const ValueEditor& values) const;
    Result<TextEdits> edit(const ValueEditor& values, const QString& item,
                           const QString& value) const;
};

} // namespace cairn::easybuild
