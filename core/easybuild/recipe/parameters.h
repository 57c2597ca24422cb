#pragma once

#include <QStringList>

/// What resources/easybuild/parameters.yaml knows.
namespace cairn::easybuild::parameters {

QStringList mandatory();

/// Returns the parameter that `name` is an alias for, or else `name` itself.
QString canonical(const QString& name);

/// Returns the parameter that replaced a removed parameter, or an empty string.
QString replacementOf(const QString& name);

/// Returns the parameter's description from meanings.yaml, or an empty string.
QString meaningOf(const QString& name);

QStringList dictionaries();
bool isOnByDefault(const QString& name);

/// Returns the parameters that put shell code around the command of each step, in order.
QStringList stepOptions();

/// Returns the parameters that only name or describe the installation, or define its graph.
QStringList withNoEffectOnSteps();

/// True for a parameter whose text is for people to read, and is not used by a build.
bool isProse(const QString& name);

/// The Python source of the value that a parameter gets when the form adds it.
QByteArray firstValueOf(const QString& name);

/// True for a parameter such as `runtest`, which may be True, False or text.
bool isFlagOrText(const QString& name);

QStringList moduleClasses();

/// Returns the options that an extension or a component with this easyblock usually takes.
QStringList ofParts(const QString& easyblock);

QStringList genericEasyblocks();
bool downloadsFromPypi(const QString& easyblock);
QString urlOfCrates();
bool needsCudaCapabilities(const QString& easyblock);

/// Returns the EULA that must be accepted to use the easyblock, or an empty string.
QString eulaOf(const QString& easyblock);

/// Returns the parameters that a recipe with this easyblock may set. For an easyblock that is not
/// generic, only the mandatory and common parameters are known.
QStringList acceptedBy(const QString& easyblock);

} // namespace cairn::easybuild::parameters
