#pragma once

#include <QStringList>

namespace cairn {

struct Checksum {
    QString type; ///< "size", or a name that Python's hashlib knows.
    QString value;
};

/// A revision that is cloned and packed, if no source folder has the archive.
struct GitSource {
    QString url;
    QString revision;
    QString folder; ///< The top one of the archive.
    bool recursive = false;
    bool withHistory = false; ///< The archive has .git too.
};

/// A file that a build needs. It is looked for among the job's own files, beside its recipe, and
/// then in the source folders.
struct Source {
    QString name;
    QString recipe;         ///< The id of the file that asks for it.
    QStringList subfolders; ///< Where a source folder may have it. Downloads go to the first.
    QStringList urls;
    QList<QList<Checksum>> checksums; ///< Each inner list needs one member that matches.
    QString instructions;             ///< How to get it by hand.
    GitSource git;

    /// Its name or URL may be wrong, so the delegated tool has the last word.
    bool isGuessed = false;
    QStringList otherPaths;  ///< Under other names: absolute, or from a source folder.
    bool isOptional = false; ///< The build can do without it.
    bool isProgram = false;  ///< The build runs it where it lies, so it has to be executable.

    /// The SHA-256 digests that the file may have, or else the commit that it is made from. Empty
    /// if that is not known before it is fetched.
    QStringList identities() const;

    /// Accepts only the file or the commit that has this identity.
    void pin(const QString& identity);

    /// True if whatever a server sends would be taken.
    bool isUncheckedDownload() const { return checksums.isEmpty() && !urls.isEmpty(); }
};

} // namespace cairn
