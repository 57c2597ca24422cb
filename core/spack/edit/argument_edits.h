#pragma once

#include "core/spack/edit/directive_table.h"

namespace cairn::spack {

/// The value of a field that is not written yet, in Python. `items` come from itemsFor().
QByteArray expressionFor(const DirectiveField& field, const QStringList& items,
                         const PackageText& text);

/// The edits that give a field of a call these items. They keep the call's layout and comments.
/// With no items, the argument is removed. The field must not be computed.
TextEdits setArgument(const DirectiveTable& table, const DirectiveField& field,
                      const Statement& call, const QStringList& items, const PackageText& text);

} // namespace cairn::spack
