#pragma once

#include "core/easybuild/resolve/easystack.h"

/// An easystack has no options of its own, so a choice for the whole stack is an option that every
/// entry has. EasyBuild takes software from the host by leaving it out, with `filter-deps`.
namespace cairn::easybuild {

const YamlNode& optionsIn(const YamlNode& entry);

/// The options that all of these entries have, with the same value.
QStringList optionsSharedBy(const QList<YamlNode>& entries);

/// An empty value removes the option. An entry with no option left is its name alone.
TextEdits withOption(const YamlFile& file, qsizetype place, const QString& name,
                     const QString& value);

/// The software that every entry leaves out, in any version.
QStringList softwareLeftToHost(const YamlFile& file);

/// The software that any entry leaves out, each with the first line that says so.
QMap<QString, Location> filtersIn(const YamlFile& file);

/// Has every entry leave the software out, and removes the entries that are this software.
Result<TextEdits> leaveToHost(const RecipeFile& stack, const QString& software,
                              EasyconfigLoader& loader);
Result<TextEdits> takeBackFromHost(const RecipeFile& stack, const QString& software,
                                   const EasyconfigLoader& loader);

/// The new entry gets the choices for the whole stack. The options of a lone entry are its own,
/// except for what it leaves to the host.
Result<TextEdits> addEntryTo(const RecipeFile& stack, const RecipeFile& recipe,
                             const EasyconfigLoader& loader);

/// Warns of software that one entry leaves to the host, and that is built for another entry.
Problems filtersPassedOver(const YamlFile& file, const Graph& graph);

} // namespace cairn::easybuild
