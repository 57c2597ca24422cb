#pragma once

#include "core/easybuild/recipe/outline.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// Requirements that must all hold, each a list of alternatives.
using Checksums = QList<QList<Checksum>>;

/// What an entry of `checksums` asks of a file, or what is wrong with the entry.
std::expected<Checksums, QString> checksumsIn(const Value& entry, const QString& file);

/// The entries of `checksums`, which go with the sources and then the patches by position.
QList<Value> checksumEntries(const Value& checksums);

/// False if there are SHA-256 checksums for the file, and `sha256` is not among them.
bool allowsDigest(const Checksums& checksums, const QString& sha256);

/// Returns the Python source `{'file': 'digest'}`.
QByteArray checksumEntry(const QString& file, const QString& sha256);

/// Makes an entry accept a file with this digest, in the form that the entry has.
TextEdit replaceChecksum(const Expression& entry, const QString& file, const QString& sha256,
                         const QByteArray& bytes);

} // namespace cairn::easybuild
