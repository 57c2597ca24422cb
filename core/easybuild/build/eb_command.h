#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// What delegated jobs and dry runs have in common: how eb is called, and what it reads.

/// Defines the shell function `site_eb`, which calls `command` with the site's variables, with the
/// settings of the host and the stack, with the host's tree, and with `options`. A later option
/// wins, so no setting can take the place of those that Cairn relies on.
QString ebFunction(const QString& command, const SiteEasyBuild& site, const HostSettings& host,
                   const QStringList& options);

/// What `site_eb` needs in its working folder. The site's variables may hold tokens.
Files privateFilesOfEb(const SiteEasyBuild& site);

/// What follows Cairn's own folder in `--robot-paths`.
QString furtherRobotPaths(const SiteEasyBuild& site);

/// Python does not expect a byte order mark in text that it is handed.
QByteArray readableByEb(const QByteArray& bytes);

/// The recipes that eb reads for a graph, by the names under which eb looks for them.
QMap<QString, RecipeFile> recipesForEb(const Graph& graph, EasyconfigLoader& loader);

} // namespace cairn::easybuild
