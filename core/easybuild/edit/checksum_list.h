#pragma once

#include "core/easybuild/edit/value_editor.h"
#include "core/model/table.h"

namespace cairn::easybuild {

/// The checksums of a recipe or of one of its parts. They go with the files by position.
struct ChecksumList {
    const ValueEditor& values;
    QStringList files;
    QList<Value> entries; ///< With their templates expanded.
    WrittenList written;
    Location location;
    /// Writes the list, given its source. It is set only if there is no list yet.
    std::function<Result<TextEdits>(const QByteArray&)> create;

    /// The recipe's own list, which is for its sources, its crates and then its patches.
    static ChecksumList of(const ValueEditor& values);

    qsizetype size() const { return std::max(files.size(), entries.size()); }
    Table::Cell cellAt(qsizetype index) const;

    /// Gives a file this SHA-256 checksum, or none. If the entry names another file, such as that
    /// of an earlier version, the name is corrected too.
    Result<TextEdits> set(qsizetype index, const QString& sha256) const;
};

/// The table of the recipe's own checksums. `checksums.N.checksum` is the key of a cell.
OptionGroup checksumGroup(const ValueEditor& values);
Result<TextEdits> editChecksum(const ValueEditor& values, const QString& item,
                               const QString& value);

} // namespace cairn::easybuild
