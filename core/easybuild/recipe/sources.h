#pragma once

#include "core/easybuild/recipe/easyconfig.h"
#include "core/model/job.h"
#include "core/model/recipe_source.h"

#include <QJsonObject>

namespace cairn::easybuild {

/// The file name in an entry of `sources` or `patches`, whichever form the entry has.
QString sourceName(const Value& entry);
QString patchName(const Value& entry);

inline constexpr qint64 maxPatchSize = 64 << 20;

/// Its `source_urls`, or else those that its easyblock supplies.
QList<Value> sourceUrlsOf(const Easyconfig& recipe, const HostFacts& host);

/// Its `patches` and then its `postinstallpatches`, which is the order of their checksums.
QList<Value> patchesOf(const Easyconfig& recipe);

/// The patches that an easyblock has parameters of its own for.
QStringList patchesOfEasyblock(const Easyconfig& recipe);

/// Beside the recipe, or else anywhere in the repositories. `software` is its `alt_location`.
std::optional<RecipeFile> findPatch(const Easyconfig& recipe, const QString& name,
                                    const RecipeSource& source, const QString& software = {});

/// Every patch that it, its easyblock or its parts name and that can be found, by that name.
QMap<QString, RecipeFile> patchFilesOf(const Easyconfig& recipe, const RecipeSource& source);

inline const QString listOfChecksums = "checksums.json";

/// The checksums.json beside the recipe, and then those in this software's folder of any
/// repository.
QList<RecipeFile> checksumListsOf(const Easyconfig& recipe, const RecipeSource& source);

/// What those lists say, by the names of the files. The first list that has a name wins.
Result<QJsonObject> listedChecksumsOf(const Easyconfig& recipe, const RecipeSource& source);

/// Where to find the file of an entry, whose name or URL is `given`. It has no checksums yet.
Source sourceFor(const Value& entry, const QString& given, const QList<Value>& urls,
                 const Easyconfig& recipe, const SiteEasyBuild& site);

/// False if a path is absolute, or has `..` in it.
bool staysInside(const QString& path);

/// False if its name or its folder leads out of the source folders.
bool isSafe(const Source& source);

} // namespace cairn::easybuild
