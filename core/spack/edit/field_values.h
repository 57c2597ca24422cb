#pragma once

#include "core/spack/edit/directive_table.h"

namespace cairn::spack {

inline const QStringList dependencyTypes{"build", "link", "run", "test"};

/// Splits what the user has typed into a field, and checks each item. An empty result means that
/// the field is not given. Only a field that holds a list can have several items.
Result<QStringList> itemsFor(const DirectiveField& field, const QString& value,
                             const Package& package);

/// One of those items in Python. All that is not a Boolean or a number is a string.
QByteArray literalFor(const DirectiveField& field, const QString& item, const PackageText& text);

} // namespace cairn::spack
