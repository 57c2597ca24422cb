#pragma once

#include "core/easybuild/recipe/easyconfig.h"

namespace cairn::easybuild {

/// Marks the dependencies that `filter-deps` leaves out, and those that `hide-deps` hides.
void applySiteSettings(Easyconfig& recipe, const SiteEasyBuild& site);

/// True if a list of `filter-deps` leaves the dependency out.
bool isFilteredBy(const QStringList& filters, const Dependency& dependency);

/// The part of `optarch` that is for a compiler with one of these names. The setting may name
/// several: `Intel:xHost;GCC:march=native`. An empty result means no flag at all.
std::optional<QString> optarchFor(const QStringList& compilers, const SiteEasyBuild& site);

/// The software that an external module stands for, as far as the site's metadata says.
QMap<QString, QString> metadataOf(const QString& module, const SiteEasyBuild& site);

/// Updates a recipe's dependencies to the result of the site's hooks. Dependencies that the hooks
/// drop are marked as filtered, and the other dependencies keep their positions in the text.
void applyHooks(QList<Dependency>& declared, const QList<Dependency>& hooked);

} // namespace cairn::easybuild
