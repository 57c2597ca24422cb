#pragma once

#include "core/repo/file_versions.h"
#include "core/workspace/queries/snapshot.h"

#include <map>

namespace cairn {

/// Remembers on this machine which text a new copy has started from. Does nothing if the copy has
/// another name than its origin, and so hides nothing.
void noteCopy(const RecipeFile& copy, const RecipeFile& origin, const QByteArray& originalText);

/// The text without what a merge has to pass over: a byte order mark, carriage returns, and the
/// comment of mergeNoteFor().
QByteArray mergeableText(QByteArray text);

/// A comment for the end of a copy. It says that the copy has taken account of these texts of
/// upstream's, although its own text does not show that.
QByteArray mergeNoteFor(const QByteArrayList& upstreamTexts);

/// Finds the base of a copy: the text of upstream's that the copy was made from, or was last merged
/// with. That is the version in upstream's history which differs from the copy in the fewest lines,
/// and the older of two that differ in equally many. The search goes back no further than a version
/// that the copy is known to have had: from noteCopy(), from mergeNoteFor(), or from the copy's own
/// git history. Calls block. Not thread-safe.
class CopyBases {
public:
    explicit CopyBases(Snapshot snapshot) : m_snapshot(std::move(snapshot)) {}

    /// The recipe of a later repository that the copy hides, if there is one.
    std::optional<RecipeFile> upstreamOf(const RecipeFile& copy);

    struct Copy {
        RecipeFile file; ///< A recipe or a patch.
        RecipeFile upstream;
        QByteArray text;
        QByteArray recipeText; ///< It may have a merge note.
    };

    /// Returns a mergeableText(), or nothing if no version resembles the copy.
    std::optional<QByteArray> baseOf(const Copy& copy);

private:
    FileVersions& versionsIn(const RecipeFile& file);
    std::optional<QByteArray> search(const Copy& copy, const QByteArray& newest,
                                     const QByteArray& noted, QStringList knownIds);

    const Snapshot m_snapshot;
    std::map<QString, FileVersions> m_versions;           ///< By folder and revision.
    QHash<QString, QHash<QString, RecipeFile>> m_recipes; ///< By folder, and by recipeKeyOf().
};

} // namespace cairn
