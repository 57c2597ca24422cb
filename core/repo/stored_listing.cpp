#include "core/repo/stored_listing.h"

#include "core/base/files.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QIODevice>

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
    QDataStream in(bytes);
    in.skipRawData(start);
    QList<File> files;
    for (QByteArray path; !in.atEnd();) {
        File& file = files.emplace_back();
        in >> path >> file.blobId;
        file.path = QString::fromUtf8(path);
    }
    return files;
}

void StoredListing::save(const QList<File>& files) const {
    QByteArray body;
    QDataStream out(&body, QIODevice::WriteOnly);
    for (const File& file : files)
        out << file.path.toUtf8() << file.blobId;
    // Without a cache, the tree is walked again next time. The names of recipes may be private.
    std::ignore = writeFile(m_path, sealOf(m_treeId, body) + body, Readers::Trusted);
}

} // namespace cairn
