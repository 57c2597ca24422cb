// app/cli: the `cairn` command. It parses arguments, asks core/workspace, and prints.
#pragma once

#include "app/cli/arguments.h"
#include "core/repo/remote.h"
#include "core/workspace/queries/comparing.h"
#include "core/workspace/queries/hosts.h"

namespace cairn::cli {

/// Opens the hosts of `--host`, or else this machine, with `--prefix` and `--sources` applied.
Result<QList<std::shared_ptr<Host>>> openHosts(const Arguments& arguments,
                                               const Snapshot& snapshot);
Result<std::shared_ptr<Host>> openOneHost(const Arguments& arguments,
                                          const Snapshot& snapshot = {});

/// A command that talks to hosts asks them for their facts itself.
enum class Reading { ForHost, ForNoHost };

/// The repositories of `--repo` or else of the configuration, as `--host` would read them.
Result<Snapshot> openRepositories(const Arguments& arguments, Reading reading = Reading::ForHost);

/// The snapshot has the folders of the targets that were given by path.
Result<Targets> findTargets(const Arguments& arguments, const QStringList& names,
                            Reading reading = Reading::ForHost);

/// Like findTargets(), for targets that are to be resolved. It fetches the commits and pull
/// requests that they name, and asks the host's eb what the site's hooks make of their recipes.
Result<Targets> openTargets(const Arguments& arguments, const QStringList& names,
                            Reading reading = Reading::ForHost);

/// Opens a target that has to be a recipe. For a spec, the recipe is its package.
Result<Targets> openRecipe(const Arguments& arguments, const QString& name);

/// Returns the repositories of `--repo`, or else of the configuration.
Result<QList<RepositorySettings>> chosenRepositories(const Arguments& arguments);

/// Finds one of the chosen repositories by its name or its folder.
Result<RepositorySettings> repositoryNamed(const Arguments& arguments, const QString& name);

/// Asks through GIT_ASKPASS if that is set.
Transfer transferInTerminal();

/// "added", "removed" and "changed", each with its items.
using Groups = QList<std::pair<QString, QStringList>>;
Groups groupsOf(const Comparison& comparison);

/// Finds a node by its name or its id. If two nodes share a name, the node nearer the roots wins.
Result<qsizetype> nodeNamed(const Resolution& resolution, const QString& name);

/// A command fails with a problem when it cannot even begin.
using Outcome = Result<Exit>;

Outcome complete(const Arguments& arguments);
Outcome manual(const Arguments& arguments);

Outcome list(const Arguments& arguments);
Outcome show(const Arguments& arguments);
Outcome dump(const Arguments& arguments);
Outcome set(const Arguments& arguments);

Outcome options(const Arguments& arguments);

Outcome check(const Arguments& arguments);
Outcome resolve(const Arguments& arguments);
Outcome graph(const Arguments& arguments);
Outcome why(const Arguments& arguments);
Outcome impact(const Arguments& arguments);
Outcome diff(const Arguments& arguments);

Outcome fix(const Arguments& arguments);
Outcome checksums(const Arguments& arguments);
Outcome bumpToolchain(const Arguments& arguments);
Outcome upgrade(const Arguments& arguments);
Outcome create(const Arguments& arguments);
Outcome showToolchain(const Arguments& arguments);
Outcome deriveToolchain(const Arguments& arguments);

Outcome updates(const Arguments& arguments);
Outcome indexes(const Arguments& arguments);

Outcome showSettings(const Arguments& arguments);
Outcome fetchIncludes(const Arguments& arguments);
Outcome addIncludes(const Arguments& arguments);

Outcome useExternal(const Arguments& arguments);
Outcome stackStatus(const Arguments& arguments);
Outcome plan(const Arguments& arguments);
Outcome build(const Arguments& arguments);
Outcome rebuild(const Arguments& arguments);
Outcome fetchSources(const Arguments& arguments);
Outcome lock(const Arguments& arguments);
Outcome exportStack(const Arguments& arguments);

Outcome runs(const Arguments& arguments);
Outcome attach(const Arguments& arguments);
Outcome log(const Arguments& arguments);
Outcome cancel(const Arguments& arguments);

Outcome installed(const Arguments& arguments);
Outcome showModule(const Arguments& arguments);
Outcome changeModule(const Arguments& arguments);
Outcome verify(const Arguments& arguments);
Outcome uninstall(const Arguments& arguments);
Outcome restore(const Arguments& arguments);

Outcome treeHistory(const Arguments& arguments);
Outcome rollback(const Arguments& arguments);
Outcome clean(const Arguments& arguments);

Outcome addHost(const Arguments& arguments);
Outcome listHosts(const Arguments& arguments);
Outcome testHost(const Arguments& arguments);
Outcome adoptHost(const Arguments& arguments);
Outcome removeHost(const Arguments& arguments);

Outcome addTool(const Arguments& arguments);
Outcome listTools(const Arguments& arguments);
Outcome removeTool(const Arguments& arguments);

Outcome addRepository(const Arguments& arguments);
Outcome listRepositories(const Arguments& arguments);
Outcome removeRepository(const Arguments& arguments);
Outcome renameRepository(const Arguments& arguments);
Outcome moveRepository(const Arguments& arguments);
Outcome browseRepository(const Arguments& arguments);
Outcome listShadows(const Arguments& arguments);

Outcome fetch(const Arguments& arguments);
Outcome status(const Arguments& arguments);
Outcome commit(const Arguments& arguments);
Outcome discard(const Arguments& arguments);
Outcome history(const Arguments& arguments);
Outcome diffRevisions(const Arguments& arguments);

Outcome copyRecipe(const Arguments& arguments);
Outcome restoreFromTags(const Arguments& arguments);

} // namespace cairn::cli
