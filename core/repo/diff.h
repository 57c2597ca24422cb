#pragma once

#include "core/base/result.h"

#include <QByteArray>
#include <QString>

namespace cairn {

/// A unified diff under the two names. Empty if the texts are the same.
QByteArray unifiedDiff(const QString& oldName, const QByteArray& before, const QString& newName,
                       const QByteArray& after);

/// The number of lines that a diff of the two texts removes or adds.
qsizetype linesChanged(const QByteArray& before, const QByteArray& after);

/// The id that git gives to a file with this content, in hexadecimal.
QString blobIdOfText(const QByteArray& text);

/// One side of a merge. Its name appears in the markers of a conflict.
struct MergeSide {
    QString name;
    QByteArray text;
};

/// What a merge writes where both sides have changed the same lines.
enum class OnConflict { Mark, TakeOurs, TakeTheirs };

struct MergedText {
    QByteArray text;
    bool hasMarkers = false;
};

/// Merges the changes from `base` to `theirs` into `ours`, as `git merge-file` does.
Result<MergedText> mergeTexts(const QByteArray& base, const MergeSide& ours,
                              const MergeSide& theirs, OnConflict onConflict);

} // namespace cairn
