#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

/// Suffixes such as `-CUDA-12.6.0` name software that a recipe loads, with its version.
namespace cairn::easybuild {

/// Versions by the name of their software.
using LoadedVersions = QMap<QString, QString>;

/// What a recipe is built with: its dependencies, the parts of its toolchain, and all that these
/// load. Of two versions of one piece of software, the nearer wins, and then the one for running.
LoadedVersions versionsLoadedBy(const Easyconfig& recipe, EasyconfigLoader& loader);

/// True if a suffix may have a version in it.
bool hasVersionIn(const QString& suffix);

/// Returns the suffix with the versions that are loaded now. A shortened version, as in
/// `-CUDA-12.6`, stays as short.
QString suffixAfter(QString suffix, const LoadedVersions& before, const LoadedVersions& after);

/// Returns the suffix without the parts that name software through a template with no value.
QString withoutUnresolvedParts(QString suffix);

/// True if the versions are on one line of releases. Python and Java have a line for each major
/// version, and one line cannot stand in for another. Versions such as 11 and v2406 are taken for
/// two forks of any software.
bool isSameLine(const QString& software, const QString& one, const QString& other);

/// Returns the suffix without its versions, except those that name a line of releases. Python 3 is
/// dropped, since only older suffixes name it.
QString shapeOf(QString suffix);

/// The software that shapeOf() knows and that a suffix names, with its versions.
LoadedVersions versionsNamedIn(const QString& suffix);

} // namespace cairn::easybuild
