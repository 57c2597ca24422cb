#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/yaml/yaml.h"

namespace cairn::easybuild {

/// The recipe that an entry or a command-line target names, with or without `.eb`.
Result<RecipeFile> findRecipe(const QString& name, const EasyconfigLoader& loader);

/// A recipe that a stack names, with the options of its entry.
struct StackRoot {
    RecipeFile file;
    EbSettings options;
};

struct Easystack : StackContents {
    QMap<qsizetype, EbSettings> options; ///< By the position of the entry.

    /// The entries whose recipes have been found.
    QList<StackRoot> roots() const;
};

/// Reads both forms: the list under `easyconfigs`, and the older tree under `software`.
Easystack readEasystack(const RecipeFile& stack, const EasyconfigLoader& loader);

/// As in `eb --robot`, an entry's options hold for it, and for those of its dependencies that no
/// entry before it needs. The result has the options of each node.
QList<EbSettings> optionsOfNodes(const QList<StackRoot>& roots, const Graph& graph);

/// Parses a stack of the newer form, and refuses any other.
Result<YamlFile> parseEditable(const RecipeFile& stack, const EasyconfigLoader& loader);

/// These three edit the newer form only. `moves` has the new file for the id of an old one.
Result<TextEdits> redirectEasystack(const RecipeFile& stack,
                                    const QHash<QString, RecipeFile>& moves,
                                    const EasyconfigLoader& loader);
Result<TextEdits> addToEasystack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const EasyconfigLoader& loader);
Result<TextEdits> removeFromEasystack(const RecipeFile& stack, qsizetype entry,
                                      const EasyconfigLoader& loader);

} // namespace cairn::easybuild
