#include "core/repo/stored_listing.h"

#include "core/base/files.h"

#include <QCryptographicHash>

namespace cairn {
namespace {

constexpr qint64 largestListing = qint64{1} << 30;

/// Tells a listing of this tree from one of another tree, and from a damaged one.
QByteArray sealOf(const QByteArray& treeId, QByteArrayView body) {
    return treeId.toHex() + ' ' + QByteArray::number(quint64{qHash(body)}) + '\n';
}

} // namespace

StoredListing::StoredListing(const QString& repository, QByteArray treeId)
    : m_path(cacheFolder() + "/listings1/" +
             QCryptographicHash::hash(repository.toUtf8(), QCryptographicHash::Sha1).toHex()),
      m_treeId(std::move(treeId)) {}

std::optional<QList<StoredListing::File>> StoredListing::load() const {
    const QByteArray bytes = readFile(m_path, largestListing).value_or("");
    const qsizetype start = bytes.indexOf('\n') + 1;
    if (bytes.first(start) != sealOf(m_treeId, QByteArrayView(bytes).sliced(start)))
        return std::nullopt;
    QList<File> files;
    for (QByteArrayView rest = QByteArrayView(bytes).sliced(start); !rest.isEmpty();) {
        const qsizetype end = rest.indexOf('\0');
        if (end <= 0 || rest.size() <= end + m_treeId.size())
            return std::nullopt;
        files.append({QString::fromUtf8(rest.first(end)),
                      rest.sliced(end + 1, m_treeId.size()).toByteArray()});
        rest = rest.sliced(end + 1 + m_treeId.size());
    }
    return files;
}

void StoredListing::save(const QList<File>& files) const {
    QByteArray body;
    for (const File& file : files)
        body += file.path.toUtf8() + '\0' + file.blobId;
    // Without a cache, the tree is walked again next time. The names of recipes may be private.
    std::ignore = writeFile(m_path, sealOf(m_treeId, body) + body, Readers::Trusted);
}

} // namespace cairn
