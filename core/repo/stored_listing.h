#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <optional>

namespace cairn {

/// The files of a large git tree, kept in the cache folder. Reading them from there is ten times as
/// fast as walking the tree. Each repository has room for one tree.
class StoredListing {
public:
    struct File {
        QString path;
        QByteArray blobId;
    };

    StoredListing(const QString& repository, QByteArray treeId);

    /// Nothing if another tree is stored, or if what is stored is damaged.
    std::optional<QList<File>> load() const;
    void save(const QList<File>& files) const;

private:
    QString m_path;
    QByteArray m_treeId;
};

} // namespace cairn
