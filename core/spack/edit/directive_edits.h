#pragma once

#include "core/spack/edit/directive_table.h"

namespace cairn::spack {

/// Changes one table of a package. `key` follows the table's key and its dot:
///   ROW.FIELD=VALUE  sets a field. ROW is `#N`, or the row's name if no other row has that name.
///   ROW=             removes the row.
///   NAME=VALUE       adds a row. VALUE is "auto", or else is for DirectiveTable::added.
Result<TextEdits> editDirectives(const DirectiveTable& table, const QString& key,
                                 const QString& value, const Package& package,
                                 const PackageText& text);

} // namespace cairn::spack
