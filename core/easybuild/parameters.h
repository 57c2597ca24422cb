#pragma once

#include <QStringList>

/// What resources/easybuild/parameters.yaml knows.
namespace cairn::easybuild::parameters {

QStringList mandatory();

/// The name for which this one is an alias, or else itself.
QString canonical(const QString& name);

/// What took the place of a parameter that is gone, or nothing.
QString replacementOf(const QString& name);

QStringList dictionaries();
bool isOnByDefault(const QString& name);

QStringList genericEasyblocks();
bool downloadsFromPypi(const QString& easyblock);

/// All that a recipe may set. For an easyblock that is not generic, only the common ones.
QStringList takenBy(const QString& easyblock);

} // namespace cairn::easybuild::parameters
