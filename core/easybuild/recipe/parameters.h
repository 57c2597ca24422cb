#pragma once

#include <QStringList>

/// What resources/easybuild/parameters.yaml knows.
namespace cairn::easybuild::parameters {

QStringList mandatory();

/// The name for which this one is an alias, or else itself.
QString canonical(const QString& name);

/// What took the place of a parameter that is gone, or nothing.
QString replacementOf(const QString& name);

/// A sentence from meanings.yaml, or nothing.
QString meaningOf(const QString& name);

QStringList dictionaries();
bool isOnByDefault(const QString& name);

/// The fragments of shell around the command of each step, in order.
QStringList ofSteps();

/// Those that name the install or its graph, and those that only describe it.
QStringList withNoEffectOnSteps();

/// True for text that people read, and no build does.
bool isProse(const QString& name);

QStringList genericEasyblocks();
bool downloadsFromPypi(const QString& easyblock);
QString urlOfCrates();
bool needsCudaCapabilities(const QString& easyblock);

/// The licence that has to be accepted, or nothing.
QString eulaOf(const QString& easyblock);

/// All that a recipe may set. For an easyblock that is not generic, only the common ones.
QStringList takenBy(const QString& easyblock);

} // namespace cairn::easybuild::parameters
